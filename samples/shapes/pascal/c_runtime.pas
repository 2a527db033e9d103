unit c_runtime;
{$i like_c.inc}

interface

// Lets floating operations give infinity and NaN, and a fault end the program by its signal.
procedure StartLikeC;

// Sends Output and StdErr into C's streams at the end of each statement, so that buffering and errors are C's.
procedure WriteLikeC;

// Lets a failed Assert end the program as C's does, by a signal. Its text is "file:line: function: test".
procedure AbortLikeC(const text, source: ShortString; line: Int32; address: Pointer);

procedure ExitLikeC(status: Int32); cdecl; external name 'exit';

implementation

procedure signal(number: Int32; handler: Pointer); cdecl; external name 'signal';
function fesetenv(environment: Pointer): Int32; cdecl; external name 'fesetenv';

procedure StartLikeC;
const
  DefaultEnvironment = Pointer(-1);
var
  number: Int32;
begin
  fesetenv(DefaultEnvironment);
  softfloat_exception_mask := [Low(TFPUException)..High(TFPUException)];
  for number in [4, 7, 8, 11] do
    signal(number, nil);
end;

var
  stdout: Pointer; external name 'stdout';
  stderr: Pointer; external name 'stderr';
  errorBuffer: array[0..8191] of Char;

procedure fwrite(bytes: Pointer; size, count: SizeUInt; stream: Pointer); cdecl; external name 'fwrite';

procedure HandOver(var source: TextRec);
begin
  if source.Handle = StdErrorHandle then
    fwrite(source.BufPtr, 1, source.BufPos, stderr)
  else
    fwrite(source.BufPtr, 1, source.BufPos, stdout);
  source.BufPos := 0;
end;

procedure WriteLikeC;
begin
  SetTextBuf(System.StdErr, errorBuffer);
  TextRec(System.StdErr).InOutFunc := @HandOver;
  TextRec(System.StdErr).FlushFunc := @HandOver;
  TextRec(Output).InOutFunc := @HandOver;
  TextRec(Output).FlushFunc := @HandOver;
end;

procedure warnx(format: PChar); cdecl; varargs; external name 'warnx';
procedure abort; cdecl; external name 'abort';

procedure AbortLikeC(const text, source: ShortString; line: Int32; address: Pointer);
var
  last: Int32;
begin
  last := System.Pos(':', text, System.Pos(':', text, System.Pos(':', text) + 1) + 1);
  warnx('%.*s Assertion `%.*s'' failed.', last, @text[1], Int32(System.Length(text) - last - 1), @text[last + 2]);
  abort;
end;

end.
