with C_Runtime; use C_Runtime;
with Shapes; use Shapes;

procedure Shapes_Main is
begin
   Default_Fault_Signals;
   Exit_Process (main);
end Shapes_Main;
