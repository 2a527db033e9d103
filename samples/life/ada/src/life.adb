package body Life is
   use type unsigned_char, int;

   --  Conway's game of life on a small torus.

   WIDTH : constant int := 12;
   HEIGHT : constant int := 8;
   GENERATIONS : constant int := 2 * HEIGHT;  --  enough for a glider to cross an edge

   --  Brings a coordinate that is at most one lap out back onto the board.
   function WRAP (v, size : int) return int is ((v + size) rem size) with Inline;

   type Board_Type is record
      alive : unsigned_char_Array_12_Array (0 .. HEIGHT - 1);
   end record with Convention => C_Pass_By_Copy;

   function neighbours (board : Board_Type; row, column : int) return int is
      count : int := 0;
   begin
      for dy in int range -1 .. 1 loop
         for dx in int range -1 .. 1 loop
            if dx /= 0 or else dy /= 0 then
               count := count
                  + int (board.alive (WRAP (row + dy, HEIGHT)) (WRAP (column + dx, WIDTH)));
            end if;
         end loop;
      end loop;
      return count;
   end neighbours;

   function survives (alive, count : int) return Boolean is
   begin
      return count = 3 or else (alive /= 0 and then count = 2);
   end survives;

   procedure step (board : in out Board_Type) is
      next : Board_Type;
   begin
      for row in 0 .. HEIGHT - 1 loop
         for column in 0 .. WIDTH - 1 loop
            next.alive (row) (column) := Boolean'Pos (survives (
               int (board.alive (row) (column)), neighbours (board, row, column)));
         end loop;
      end loop;
      board := next;
   end step;

   procedure show (board : Board_Type) is
   begin
      for row in 0 .. HEIGHT - 1 loop
         for column in 0 .. WIDTH - 1 loop
            Put_Char (if board.alive (row) (column) /= 0 then '#' else '.');
         end loop;
         New_Line;
      end loop;
   end show;

   function main return int is
      board : Board_Type;
   begin
      board := (alive => (others => (others => 0)));

      --  A glider.
      board.alive (3) (4) := 1;
      board.alive (2) (3) := 1;
      board.alive (4) (4) := 1;
      board.alive (4) (3) := 1;
      board.alive (4) (2) := 1;

      for generation in 0 .. GENERATIONS - 1 loop
         step (board);
      end loop;
      Put ("after ");
      Put (GENERATIONS);
      Put_Line (" generations:");
      show (board);
      return 0;
   end main;
end Life;
