{$mode objfpc}{$longstrings on}
uses {USES} Classes, SysUtils, gadget;

var
  status: outcome = OK;
  b: crate;
  stored: Int64;
  items: Int32 = 4;
  buffer: array[0..7] of Char;
  x: string = 'x';
  nothing: string = '';
begin
  //LOAD
  if (open(x, OPEN_READ or OPEN_WRITE, @status) <> OK) or (status <> LATE) or
    (open(nothing, not OPEN_WRITE and OPEN_LAST, nil) <> BUSY) or (open_default(x + 'y') <> 0) then
    Halt(1);
  if height <> 6 then
    Halt(5);
  b := BOX_INIT;
  store(@stored, 9);
  format(buffer, 123);
  WriteLn(box_side(@b), ' ', stored, ' ', size(buffer) + literal_length(TITLE), ' ',
    set_long(1, 10) + set_const_char_ptr(2, x + 'bc') + set_float(3, 4.5), ' ', version, ' ',
    none(@items) + first(@items, 2));
end.
