with C_Runtime; use C_Runtime;
with Readings; use Readings;

--  As in C, a fault ends the program by its signal instead of raising an exception.
pragma Interrupt_State (4, System);
pragma Interrupt_State (6, System);
pragma Interrupt_State (7, System);
pragma Interrupt_State (8, System);
pragma Interrupt_State (11, System);

procedure Readings_Main is
begin
   Exit_Process (main);
end Readings_Main;
