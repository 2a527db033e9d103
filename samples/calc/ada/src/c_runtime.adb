with GNAT.IO;

package body C_Runtime is
   procedure Long_Jump (Buffer : void_Ptr; Value : int) is
      procedure Jump (Buffer : void_Ptr; One : int)
         with Import, Convention => Intrinsic, External_Name => "__builtin_longjmp", No_Return;
      Set_Mask : constant := 2;
      State : Jump_Buffer with Import, Address => Buffer;
   begin
      Jump_Value := (if Value = 0 then 1 else Value);
      if State.Saves_Mask then
         Signal_Mask (Set_Mask, State.Mask'Address, System.Null_Address);
      end if;
      Jump (Buffer, 1);
   end Long_Jump;

   function Armed (Buffer : void_Ptr; Save_Mask : int := 0) return void_Ptr is
      State : Jump_Buffer with Import, Address => Buffer;
   begin
      State.Saves_Mask := Save_Mask /= 0;
      if State.Saves_Mask then
         Signal_Mask (0, System.Null_Address, State.Mask'Address);
      end if;
      return Buffer;
   end Armed;

   procedure Put_String (Text : char_Ptr) is
      function Length (Text : char_Ptr) return int
         with Import, Convention => C, External_Name => "strlen";
   begin
      if Text = null then
         Put ("(null)");
         return;
      end if;
      declare
         Whole : char_Array (1 .. Length (Text)) with Import, Address => Text.all'Address;
      begin
         Put (Whole);
      end;
   end Put_String;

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
