with Libc; use Libc;

package body Life is
   use type unsigned_char, int, unsigned_long;

   --  Conway's game of life on a small torus.

   WIDTH : constant int := 12;
   HEIGHT : constant int := 8;
   GENERATIONS : constant int := 2 * HEIGHT;  --  enough for a glider to cross an edge

   --  Brings a coordinate that is at most one lap out back onto the board.
   function WRAP (v, size : int) return int is ((v + size) rem size) with Inline;

   type Board is record
      alive : unsigned_char_Array_12_Array (0 .. HEIGHT - 1);
   end record with Convention => C_Pass_By_Copy;

   function neighbours (board_1 : Board; row, column : int) return int is
      count : int := 0;
   begin
      for dy in int range -1 .. 1 loop
         for dx in int range -1 .. 1 loop
            if dx /= 0 or else dy /= 0 then
               count := count
                  + int (board_1.alive (WRAP (row + dy, HEIGHT)) (WRAP (column + dx, WIDTH)));
            end if;
         end loop;
      end loop;
      return count;
   end neighbours;

   function survives (alive, count : int) return Boolean is
   begin
      return count = 3 or else (alive /= 0 and then count = 2);
   end survives;

   procedure step (board_1 : in out Board) is
      next : Board;
   begin
      for row in 0 .. HEIGHT - 1 loop
         for column in 0 .. WIDTH - 1 loop
            next.alive (row) (column) := Boolean'Pos (survives (
               int (board_1.alive (row) (column)), neighbours (board_1, row, column)));
         end loop;
      end loop;
      board_1 := next;
   end step;

   procedure show (board_1 : Board) is
   begin
      for row in 0 .. HEIGHT - 1 loop
         for column in 0 .. WIDTH - 1 loop
            Put_Char (To_char (unsigned_char'(if board_1.alive (row) (column) /= 0
               then char'Pos ('#')
               else char'Pos ('.'))));
         end loop;
         New_Line;
      end loop;
   end show;

   function main return int is
      board_1 : aliased Board;
   begin
      Ignore (memset (board_1'Address, 0, Board'Object_Size / 8));

      --  A glider.
      board_1.alive (3) (4) := 1;
      board_1.alive (2) (3) := 1;
      board_1.alive (4) (4) := 1;
      board_1.alive (4) (3) := 1;
      board_1.alive (4) (2) := 1;

      for generation in 0 .. GENERATIONS - 1 loop
         step (board_1);
      end loop;
      Put ("after ");
      Put (GENERATIONS);
      Put_Line (" generations:");
      show (board_1);
      return 0;
   end main;
end Life;
