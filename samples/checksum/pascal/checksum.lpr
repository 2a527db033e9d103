program checksum;
{$i like_c.inc}
{$linklib 'm'}
{$linklib 'c'}

uses c_runtime, libc, checksum_c;

begin
  StartLikeC;
  ExitLikeC(checksum_c.main(System.argc, System.argv));
end.
