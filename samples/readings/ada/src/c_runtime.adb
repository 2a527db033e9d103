with GNAT.IO;
with System;

package body C_Runtime is
   procedure Put (Text : char_Array) is
   begin
      for Item of Text loop
         Put_Char (Item);
      end loop;
   end Put;

   procedure Put_Char (Item : char) is
   begin
      GNAT.IO.Put (Character (Item));
   end Put_Char;

   procedure Put_Image (Image : String; Width : Natural) is
      First : constant Positive :=
         (if Image (Image'First) = ' ' then Image'First + 1 else Image'First);
   begin
      GNAT.IO.Put (String'(1 .. Width - (Image'Last - First + 1) => ' ')
         & Image (First .. Image'Last));
   end Put_Image;

   procedure Put (Item : int; Width : Natural := 0) is
   begin
      Put_Image (Item'Image, Width);
   end Put;

   procedure New_Line is
   begin
      Put_Char (LF);
   end New_Line;

   procedure Default_Fault_Signals is
      --  Pragma Interrupt_State would start the tasking runtime, which blocks most signals.
      procedure Set_Handler (Signal : Integer; Handler : System.Address)
         with Import, Convention => C, External_Name => "signal";
      Faults : constant array (1 .. 5) of Integer := (4, 6, 7, 8, 11);
   begin
      for Signal of Faults loop
         Set_Handler (Signal, System.Null_Address);
      end loop;
   end Default_Fault_Signals;
end C_Runtime;
