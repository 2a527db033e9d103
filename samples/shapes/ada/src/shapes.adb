with Libc; use Libc;

package body Shapes is
   use type int, unsigned, double;

   --  The shapes that recur most in real programs.

   SLOTS : constant := 8;

   function LARGER (a, b : double) return double is (if a > b then a else b) with Inline;

   function LARGER (a, b : int) return int is (if a > b then a else b) with Inline;

   function NEED (n, left : int) return Boolean is (left < n) with Inline;

   procedure TAKE (n : int; value : out unsigned; hold : in out unsigned; left : in out int)
      with Inline
   is
   begin
      value := hold and Shift_Left (unsigned'(1), n) - 1;
      hold := Shift_Right (hold, n);
      left := left - n;
   end TAKE;

   type stage_Type is (
      HEAD,
      SIZE,
      BODY_Const,
      DONE
   ) with Convention => C;
   type report_Fn is access procedure (arg1 : unsigned) with Convention => C;

   type decoder is record
      stage : stage_Type;
      size : unsigned;
      sum : unsigned;
      seen : int_Array (0 .. SLOTS + 1);
      report : report_Fn;
   end record with Convention => C_Pass_By_Copy, Suppress_Initialization;

   function step (d : in out decoder; hold_arg : unsigned; left_arg : int) return Boolean is
      hold : unsigned := hold_arg;
      left : int := left_arg;
      value : unsigned := 0;
   begin
      loop
         case d.stage is
            when HEAD =>
               exit when NEED (4, left);
               TAKE (4, value, hold, left);
               d.seen (int (value rem SLOTS)) := d.seen (int (value rem SLOTS)) + 1;
               d.stage := SIZE;
               --  fall through
            when SIZE =>
               exit when NEED (3, left);
               TAKE (3, value, hold, left);
               d.size := value;
               d.stage := BODY_Const;
               --  fall through
            when BODY_Const =>
               exit when NEED (8, left);
               TAKE (8, value, hold, left);
               d.sum := d.sum + value;
               d.stage := DONE;
               --  fall through
            when DONE =>
               d.report (d.sum);
               return True;
         end case;
      end loop;
      return False;
   end step;

   function kind (c : char) return int is
   begin
      case c is
         when '0' .. '9' =>
            return 1;
         when others =>
            return 0;
      end case;
   end kind;

   procedure show (sum : unsigned) with Convention => C;
   procedure show (sum : unsigned) is
   begin
      fprintf (stderr, "%u" & LF & nul, sum);
   end show;

   function spread (in_Arg : int_Array; n : int; out_Arg : in out double_Array) return double is
      i : int;
      top : double := 0.0;
   begin
      for i in 0 .. n - 1 loop
         if in_Arg (i) /= 0 then
            out_Arg (i) := abs (double (in_Arg (i)) * 0.5);
            top := LARGER (top, out_Arg (i));
         end if;
      end loop;
      i := 0;
      while i < n loop
         out_Arg (i) := out_Arg (i) / top;
         i := i + 1;
      end loop;
      return top + double (i);
   end spread;

   function main return int is
      d : decoder := (
         stage => HEAD, size => 0, sum => 0, seen => (others => 0), report => show'Access);
      out_Var : double_Array (0 .. SLOTS - 1);
   begin
      out_Var := (others => 0.0);
      Assert (
         step (d, 16#12345#, 20),
         "../../samples/shapes/shapes.c:70: main: step(&d, " & "0x12345, 20)");
      printf ("%.1f %d" & LF & nul, spread (d.seen, SLOTS, out_Var), LARGER (kind ('7'), int'(0)));
      return 0;
   end main;
end Shapes;
