with C_Runtime; use C_Runtime;
with Calc; use Calc;

procedure Calc_Main is
begin
   Default_Fault_Signals;
   Exit_Process (main (Argument_Count, To_char_Ptr_Ptr (Argument_Vector)));
end Calc_Main;
