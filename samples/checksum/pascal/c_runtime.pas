unit c_runtime;
{$i like_c.inc}

interface

// Lets floating operations give infinity and NaN, and a fault end the program by its signal.
procedure StartLikeC;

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

end.
