program shapes;
{$i like_c.inc}
{$linklib 'm'}
{$linklib 'c'}

uses c_runtime, libc, shapes_c;

begin
  StartLikeC;
  WriteLikeC;
  AssertErrorProc := @AbortLikeC;
  ExitLikeC(shapes_c.main());
end.
