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
  sums = record
    crc: uint32_t;
    low: uint32_t;
    high: uint32_t; // the two halves of Adler-32
  end;

var
  table: array[0..255] of uint32_t;

procedure fill_table;
var
  crc: uint32_t;
  byte: uint32_t;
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

procedure add_bytes(var sums_1: sums; data: PUInt8; size: size_t);
var
  old_size: size_t;
begin
  while True do
  begin
    old_size := size;
    Dec(size);
    if old_size = 0 then
      Break;
    sums_1.crc := table[LOW_BYTE(sums_1.crc xor uint32_t(data^))] xor (sums_1.crc shr 8);
    sums_1.low := uint32_t(sums_1.low + data^) mod uint32_t(ADLER_BASE);
    Inc(data);
    sums_1.high := uint32_t(sums_1.high + sums_1.low) mod uint32_t(ADLER_BASE);
  end;
end;

// Gives 0 on success.
function report(file_2: PFILE_1; name: PChar): Int32;
label pin_registers, done;
var
  sums_1: sums;
  status: Int32;
  size: size_t;
  buffer: PUInt8;
begin
  pin_registers: ; // without it, fpc -O2 loses variables in a loop before the first label
  FillChar(sums_1, SizeOf(sums_1), 0);
  sums_1.crc := $FFFFFFFF;
  sums_1.low := 1;
  status := -1;
  buffer := malloc(size_t(CHUNK));

  if buffer = nil then
    goto done;
  while True do
  begin
    size := fread(buffer, 1, size_t(CHUNK), file_2);
    if size <= 0 then
      Break;
    add_bytes(sums_1, buffer, size);
  end;
  if ferror(file_2) <> 0 then
    goto done;
  printf(
    '%08x %08x %s'#10,
    uint32_t(not sums_1.crc),
    uint32_t((sums_1.high shl 16) or sums_1.low),
    name);
  status := 0;
  done:
  free(buffer);
  Result := status;
end;

function main(argc: Int32; argv: PPChar): Int32;
var
  failures: Int32;
  file_2: PFILE_1;
  i: Int32;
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
  begin
    for i := 1 to argc - 1 do
    begin
      file_2 := fopen(argv[i], 'rb');
      if (file_2 = nil) or (report(file_2, argv[i]) <> 0) then
      begin
        perror(argv[i]);
        Inc(failures);
      end;
      if file_2 <> nil then
        fclose(file_2);
    end;
  end;
  if failures <> 0 then
    Result := EXIT_FAILURE
  else
    Result := EXIT_SUCCESS;
end;

end.
