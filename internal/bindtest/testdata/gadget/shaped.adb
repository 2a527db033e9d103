with Ada.Text_IO;
with Interfaces.C.Strings;
with Gadget; use Gadget;
--WITH

procedure Shaped is
   use Interfaces.C;
   Status : aliased outcome := OK;
   B : aliased crate := BOX_INIT;
   Stored : aliased long := 0;
   Items : aliased int := 4;
   Text : constant Strings.chars_ptr := Strings.New_String ("1234567");
   Sizes : size_t;
begin
   --LOAD
   if open ("x", OPEN_READ or OPEN_WRITE, Status'Access) /= OK or else Status /= LATE
     or else open ("", (not OPEN_WRITE) and OPEN_LAST, null) /= BUSY or else open_default ("x") /= 0
   then
      raise Program_Error;
   end if;
   if store (Stored'Access, 9) /= 9 or height /= 6 then
      return;
   end if;
   Sizes := size_t (format (Text, 123)) + length ("gadget") + B.used;
   Ada.Text_IO.Put_Line (box_side (B'Access)'Image (2 .. 2) & Stored'Image & Sizes'Image
      & long'Image (set (1, 10) + set (2, "abc") + set (3, 4.5)) & version'Image
      & int'Image (none (Items'Unchecked_Access) + first (Items'Unchecked_Access, 2)));
end Shaped;
