program life;
{$i like_c.inc}
{$linklib 'm'}
{$linklib 'c'}

uses c_runtime, life_c;

begin
  StartLikeC;
  WriteLikeC;
  ExitLikeC(life_c.main());
end.
