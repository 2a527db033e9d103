// Uses libgit2 and libuv together, through bindings made with --namespace git2 and --namespace uv.
program two_libraries;
{$mode objfpc}{$longstrings on}

uses Classes, SysUtils, git2, uv;

var
  id: git_oid;
  words: TStringList;
begin
  if (git_libgit2_init < 1) or (git_oid_fromstrp(@id, LowerCase('C0FFEE')) <> 0) or
    (uv_run(uv_default_loop, UV_RUN_DEFAULT) <> 0) then
    Halt(1);
  words := TStringList.Create;
  words.Add(Copy(git_oid_tostr_s(@id), 1, 6));
  words.Add(uv_err_name(UV_ENOENT));
  WriteLn(Format('%s %s', [words[0], words[1]]));
  words.Free;
end.
