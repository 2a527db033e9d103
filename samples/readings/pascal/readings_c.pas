unit readings_c;
{$i like_c.inc}

interface

function main: Int32;

implementation

const
  MAX_READINGS = 4; // size of the buffer
  LIMIT = 100;

function CLAMP(v, hi: Int32): Int32; inline;
begin
  if v > hi then
    Result := hi
  else
    Result := v;
end;

const
  readings: array[0..MAX_READINGS - 1] of Int32 = (7, 250, 31, $04);

// Adds the readings to *sum; tells whether any was cut down.
function add_readings(var sum: Int32): Boolean;
var
  clipped: Boolean;
  i: Int32;
begin
  clipped := False;
  for i := 0 to MAX_READINGS - 1 do
  begin
    if readings[i] > LIMIT then
      clipped := True; // keep going
    Inc(sum, CLAMP(readings[i], LIMIT));
  end;
  Result := clipped;
end;

function main: Int32;
var
  sum: Int32;
begin
  sum := 0;
  if add_readings(sum) then
    WriteLn('clipped, sum ', sum);
  Result := 0;
end;

end.
