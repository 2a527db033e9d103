package body C_Runtime is
   use type Interfaces.C.char;

   procedure Assert (Check : Boolean; Place : char_Array) is
      procedure Report (Format : String; Count : int; Place : char_Array; Rest : int; Test : char_Array)
         with Import, Convention => C_Variadic_1, External_Name => "warnx";
      procedure Stop with Import, Convention => C, External_Name => "abort", No_Return;
      Last : int := Place'First - 1;
   begin
      if Check then
         return;
      end if;
      for Colon in 1 .. 3 loop
         loop
            Last := Last + 1;
            exit when Place (Last) = ':';
         end loop;
      end loop;
      Report ("%.*s Assertion `%.*s' failed." & ASCII.NUL,
         Last - Place'First + 1, Place, Place'Last - Last - 1, Place (Last + 2 .. Place'Last));
      Stop;
   end Assert;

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
