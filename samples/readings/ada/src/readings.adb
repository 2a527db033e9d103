package body Readings is
   use type int;

   MAX_READINGS : constant int := 4;  --  size of the buffer
   LIMIT : constant int := 100;

   function CLAMP (v, hi : int) return int is (if v > hi then hi else v) with Inline;

   readings : constant int_Array (0 .. MAX_READINGS - 1) := (7, 250, 31, 16#04#);

   --  Adds the readings to *sum; tells whether any was cut down.
   function add_readings (sum : in out int) return Boolean is
      clipped : Boolean := False;
   begin
      for i in 0 .. MAX_READINGS - 1 loop
         if readings (i) > LIMIT then
            clipped := True;  --  keep going
         end if;
         sum := sum + CLAMP (readings (i), LIMIT);
      end loop;
      return clipped;
   end add_readings;

   function main return int is
      sum : int := 0;
   begin
      if add_readings (sum) then
         Put ("clipped, sum ");
         Put (sum);
         New_Line;
      end if;
      return 0;
   end main;
end Readings;
