program calc;
{$i like_c.inc}
{$linklib 'm'}
{$linklib 'c'}

uses c_runtime, libc, lexer_h, calc_c, lexer_c;

begin
  StartLikeC;
  WriteLikeC;
  ExitLikeC(calc_c.main(System.argc, System.argv));
end.
