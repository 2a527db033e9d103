with C_Runtime; use C_Runtime;
with Readings; use Readings;

procedure Readings_Main is
begin
   Default_Fault_Signals;
   Exit_Process (main);
end Readings_Main;
