try
  LoadSharedLibrary('/no/such/library.so');
  Halt(2);
except
  on ELoadError do LoadSharedLibrary('LIBRARY');
end;
if not HasSymbol('gadget_open') or HasSymbol('gadget_absent') or (count^ <> 3) then
  Halt(3);
try
  absent(x);
  Halt(4);
except
  on ELoadError do;
end;
