unit c_runtime;
{$i like_c.inc}

interface

type
  // What C's jmp_buf holds here.
  TJumpBuffer = record
    context: jmp_buf;
    savesMask: Boolean;
    mask: array[0..15] of UInt64;
  end;

procedure LongJump(buffer: Pointer; value: Int32);

function Armed(buffer: Pointer; saveMask: Int32 = 0): PJmp_buf;

// Lets floating operations give infinity and NaN, and a fault end the program by its signal.
procedure StartLikeC;

procedure ExitLikeC(status: Int32);

type
  TapplyFn = function(arg1: Double): Double; cdecl;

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

procedure signal(number: Int32; handler: Pointer); cdecl; external name 'signal';

procedure StartLikeC;
var
  number: Int32;
begin
  SetMXCSR($1F80);
  Set8087CW($37F);
  for number in [4, 7, 8, 11] do
    signal(number, nil);
end;

procedure libc_exit(status: Int32); cdecl; external name 'exit';

procedure ExitLikeC(status: Int32);
begin
  Flush(Output);
  libc_exit(status);
end;

end.
