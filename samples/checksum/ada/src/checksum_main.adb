with C_Runtime; use C_Runtime;
with Checksum; use Checksum;

procedure Checksum_Main is
begin
   Default_Fault_Signals;
   Exit_Process (main (Argument_Count, To_char_Ptr_Ptr (Argument_Vector)));
end Checksum_Main;
