unit c_runtime;
{$i like_c.inc}

interface

type
  // What C's jmp_buf holds here.
  TJumpBuffer = record
    context: jmp_buf;
    savesMask: Boolean;
    mask: array[0..31] of UInt32;
  end;

procedure LongJump(buffer: Pointer; value: Int32);

function Armed(buffer: Pointer; saveMask: Int32 = 0): PJmp_buf;

// What printf shows for the string.
function OrNull(text: PChar): PChar;

// Lets floating operations give infinity and NaN, and a fault end the program by its signal.
procedure StartLikeC;

// Sends Output and StdErr into C's streams at the end of each statement, so that buffering and errors are C's.
procedure WriteLikeC;

procedure ExitLikeC(status: Int32); cdecl; external name 'exit';

implementation

procedure sigprocmask(how: Int32; mask, previous: Pointer); cdecl; external name 'sigprocmask';

procedure LongJump(buffer: Pointer; value: Int32);
const
  SetMask = 2;
begin
  if TJumpBuffer(buffer^).savesMask then
    sigprocmask(SetMask, @TJumpBuffer(buffer^).mask, nil);
  LongJmp(TJumpBuffer(buffer^).context, value + Ord(value = 0));
end;

function Armed(buffer: Pointer; saveMask: Int32): PJmp_buf;
begin
  TJumpBuffer(buffer^).savesMask := saveMask <> 0;
  if saveMask <> 0 then
    sigprocmask(0, nil, @TJumpBuffer(buffer^).mask);
  Result := buffer;
end;

function OrNull(text: PChar): PChar;
begin
  Result := text;
  if text = nil then
    Result := '(null)';
end;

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

end.
