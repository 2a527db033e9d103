with C_Runtime; use C_Runtime;
with Life; use Life;

procedure Life_Main is
begin
   Default_Fault_Signals;
   Exit_Process (main);
end Life_Main;
