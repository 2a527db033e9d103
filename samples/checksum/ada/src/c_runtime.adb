package body C_Runtime is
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
