program readings;
{$i like_c.inc}
{$linklib 'm'}
{$linklib 'c'}

uses c_runtime, readings_c;

begin
  StartLikeC;
  WriteLikeC;
  ExitLikeC(readings_c.main());
end.
