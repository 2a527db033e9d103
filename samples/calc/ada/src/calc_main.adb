with C_Runtime; use C_Runtime;
with Calc; use Calc;

--  As in C, a fault ends the program by its signal instead of raising an exception.
pragma Interrupt_State (4, System);
pragma Interrupt_State (6, System);
pragma Interrupt_State (7, System);
pragma Interrupt_State (8, System);
pragma Interrupt_State (11, System);

procedure Calc_Main is
begin
   Exit_Process (main (Argument_Count, To_char_Ptr_Ptr (Argument_Vector)));
end Calc_Main;
