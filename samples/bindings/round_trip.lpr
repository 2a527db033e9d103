// Compresses a buffer and gets it back, through the bindings for zlib.h.
program round_trip;
{$mode objfpc}{$longstrings on}

uses zconf, zlib;

var
  original: string = 'again and again and again';
  squeezed, back: array[0..99] of Bytef;
  size: uLongf = SizeOf(back);
  stream: z_stream;
begin
  if deflateInit(@stream, Z_BEST_COMPRESSION) <> Z_OK then
    Halt(1);
  stream.next_in := PBytef(original);
  stream.avail_in := Length(original);
  stream.next_out := @squeezed[0];
  stream.avail_out := SizeOf(squeezed);
  if (deflate(@stream, Z_FINISH) <> Z_STREAM_END) or (deflateEnd(@stream) <> Z_OK) then
    Halt(2);
  if uncompress(@back[0], @size, @squeezed[0], stream.total_out) <> Z_OK then
    Halt(3);
  SetString(original, PChar(@back[0]), size);
  WriteLn(original);
end.
