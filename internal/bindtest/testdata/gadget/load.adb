begin
   Load_Library ("/no/such/library.so");
   return;
exception
   when Load_Error => Load_Library ("LIBRARY");
end;
begin
   if not Has_Symbol ("gadget_open") or Has_Symbol ("gadget_absent") or count.all /= 3 then
      return;
   end if;
   Stored := long (absent ("x"));
   return;
exception
   when Load_Error => null;
end;
