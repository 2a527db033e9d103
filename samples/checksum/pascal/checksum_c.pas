unit checksum_c;
{$i like_c.inc}

interface

function main(argc: Int32; argv: PPChar): Int32;

implementation

uses libc;

// Prints the CRC-32 and the Adler-32 of each file named, or of standard input.

const
  POLYNOMIAL = $EDB88320; // reflected, as in gzip and PNG
  ADLER_BASE = 65521; // the largest prime below 2^16
  CHUNK = 4096;

function LOW_BYTE(x: uint32_t): uint32_t; inline;
begin
  Result := x and $FF;
end;

type
  Tsums = record
    crc: uint32_t;
    low: uint32_t;
    high: uint32_t; // the two halves of Adler-32
  end;

var
  table: array[0..255] of uint32_t;

procedure fill_table;
var
  crc, byte: uint32_t;
  bit: Int32;
begin
  for byte := 0 to 255 do
  begin
    crc := byte;
    for bit := 0 to 7 do
    begin
      if crc and 1 <> 0 then
        crc := POLYNOMIAL xor (crc shr 1)
      else
        crc := crc shr 1;
    end;
    table[byte] := crc;
  end;
end;

procedure add_bytes(var sums: Tsums; data: PUInt8; size: size_t);
begin
  while size <> 0 do
  begin
    Dec(size);
    sums.crc := table[LOW_BYTE(sums.crc xor data^)] xor (sums.crc shr 8);
    sums.low := uint32_t(sums.low + data^) mod ADLER_BASE;
    Inc(data);
    sums.high := uint32_t(sums.high + sums.low) mod ADLER_BASE;
  end;
end;

// Gives 0 on success.
function report(&file: PFILE; name: PChar): Int32;
label pin_registers, done;
var
  sums: Tsums;
  status: Int32;
  size: size_t;
  buffer: PUInt8;
begin
  pin_registers: ; // without it, fpc -O2 loses variables in a loop before the first label
  FillChar(sums, SizeOf(sums), 0);
  sums.crc := $FFFFFFFF;
  sums.low := 1;
  status := -1;
  buffer := malloc(CHUNK);

  if buffer = nil then
    goto done;
  while True do
  begin
    size := fread(buffer, 1, CHUNK, &file);
    if size <= 0 then
      Break;
    add_bytes(sums, buffer, size);
  end;
  if ferror(&file) <> 0 then
    goto done;
  printf('%08x %08x %s'#10, uint32_t(not sums.crc), uint32_t((sums.high shl 16) or sums.low), name);
  status := 0;
  done:
  free(buffer);
  Result := status;
end;

function main(argc: Int32; argv: PPChar): Int32;
var
  failures, i: Int32;
  &file: PFILE;
begin
  failures := 0;

  fill_table();
  if argc < 2 then
  begin
    if report(stdin, '-') <> 0 then
      Exit(EXIT_FAILURE)
    else
      Exit(EXIT_SUCCESS);
  end;
  if argc > 1 then
    for i := 1 to argc - 1 do
    begin
      &file := fopen(argv[i], 'rb');
      if (&file = nil) or (report(&file, argv[i]) <> 0) then
      begin
        perror(argv[i]);
        Inc(failures);
      end;
      if &file <> nil then
        fclose(&file);
    end;
  if failures <> 0 then
    Result := EXIT_FAILURE
  else
    Result := EXIT_SUCCESS;
end;

end.
