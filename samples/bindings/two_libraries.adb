--  Uses libgit2 and libuv together, through bindings made with --namespace git2 and --namespace uv.
with Ada.Text_IO;
with Interfaces.C.Strings; use Interfaces.C;
with git2;
with uv;

procedure Two_Libraries is
   Id : aliased git2.git_oid;
begin
   if git2.git_libgit2_init < 1 or else git2.git_oid_fromstrp (Id'Access, "c0ffee") /= 0
     or else uv.uv_run (uv.uv_default_loop, uv.UV_RUN_DEFAULT) /= 0
   then
      raise Program_Error;
   end if;
   Ada.Text_IO.Put_Line
      (Strings.Value (git2.git_oid_tostr_s (Id'Access), 6) & " " & Strings.Value (uv.uv_err_name (uv.UV_ENOENT)));
end Two_Libraries;
