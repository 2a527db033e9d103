program calc;
{$i like_c.inc}
{$linklib 'm'}
{$linklib 'c'}

uses c_runtime, libc, lexer_h, calc_c, lexer_c;

begin
  StartLikeC;
  ExitLikeC(calc_c.main(System.argc, System.argv));
end.
