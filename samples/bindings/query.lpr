// Runs a query with a callback, through the bindings for sqlite3.h.
program query;
{$mode objfpc}

uses ctypes, sqlite3_c;

function row(data: Pointer; count: cint; values, names: PPChar): cint; cdecl;
begin
  WriteLn(names[0], ' = ', values[0]);
  Result := 0;
end;

var
  db: Psqlite3;
begin
  if (sqlite3_open(':memory:', @db) <> SQLITE_OK)
    or (sqlite3_exec(db, 'select 6 * 7 as answer', @row, nil, nil) <> SQLITE_OK) then
    Halt(1);
  sqlite3_close(db);
end.
