--  Runs a query with a callback, through the bindings for sqlite3.h.
with Ada.Text_IO;
with C_Runtime;
with Interfaces.C; use Interfaces.C;
with Interfaces.C.Strings; use Interfaces.C.Strings;
with Sqlite3; use Sqlite3;
with System;

procedure Query is
   function Row (Data : System.Address; Count : int; Values, Names : C_Runtime.char_Ptr_Ptr) return int
      with Convention => C;
   function Row (Data : System.Address; Count : int; Values, Names : C_Runtime.char_Ptr_Ptr) return int is
   begin
      Ada.Text_IO.Put_Line (Value (Names.all) & " = " & Value (Values.all));
      return 0;
   end Row;

   Db : aliased sqlite3_Ptr;
   Text : constant chars_ptr := New_String ("select 6 * 7 as answer");
begin
   if sqlite3_open (New_String (":memory:"), Db'Access) /= SQLITE_OK
      or else sqlite3_exec (Db, Text, Row'Unrestricted_Access, System.Null_Address, null) /= SQLITE_OK
      or else sqlite3_close (Db) /= SQLITE_OK
   then
      raise Program_Error;
   end if;
end Query;
