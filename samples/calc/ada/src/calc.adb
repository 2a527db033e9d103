with Lexer; use Lexer;
with Lexer_H; use Lexer_H;
with Libc; use Libc;

package body Calc is
   use type char, int, double;

   --  A calculator: evaluates each argument, or a few examples if there is none.

   PI : constant double := 3.14159265358979323846;
   FUNCTION_COUNT : constant int := 3;
   type apply_Fn is access function (arg1 : double) return double with Convention => C;

   type function_Type is record
      name : char_Ptr;
      apply : apply_Fn;
   end record with Convention => C_Pass_By_Copy, Suppress_Initialization;

   type function_Array is array (int range <>) of function_Type
      with Convention => C, Suppress_Initialization;
   functions : constant function_Array (0 .. FUNCTION_COUNT - 1) := (
      (name => C_Str ("sqrt" & nul), apply => sqrt'Access),
      (name => C_Str ("sin" & nul), apply => sin'Access),
      (name => C_Str ("floor" & nul), apply => floor'Access));

   lexer : aliased Lexer_Type;
   on_error : aliased jmp_buf;
   problem : char_Ptr := null;

   procedure fail (why : not null char_Ptr) is
   begin
      problem := why;
      Long_Jump (on_error'Address, 1);
   end fail;

   procedure fail (why : char_Array) with Inline is
   begin
      fail (C_Str (why));
   end fail;

   --  Consumes the operator, if it comes next.
   function take (symbol : char) return Boolean is
   begin
      if lexer.kind /= TOKEN_OPERATOR or else lexer.symbol /= symbol then
         return False;
      end if;
      lexer_advance (lexer);
      return True;
   end take;

   function sum return double;

   function factor return double is
      value : double := lexer.number;
   begin
      case lexer.kind is
         when TOKEN_NUMBER =>
            lexer_advance (lexer);
            return value;
         when TOKEN_NAME =>
            for i in 0 .. FUNCTION_COUNT - 1 loop
               if strcmp (lexer.name, functions (i).name) = 0 then
                  lexer_advance (lexer);
                  return functions (i).apply (factor);
               end if;
            end loop;
            if strcmp (lexer.name, "pi" & nul) /= 0 then
               fail ("unknown name" & nul);
            end if;
            lexer_advance (lexer);
            return PI;
         when others =>
            null;
      end case;
      if take ('-') then
         return -factor;
      end if;
      if not take ('(') then
         fail ("expected a value" & nul);
      end if;
      value := sum;
      if not take (')') then
         fail ("expected ')'" & nul);
      end if;
      return value;
   end factor;

   function product return double is
      value : double := factor;
   begin
      loop
         if take ('*') then
            value := value * factor;
         elsif take ('/') then
            value := value / factor;
         else
            return value;
         end if;
      end loop;
   end product;

   function sum return double is
      value : double := product;
   begin
      loop
         if take ('+') then
            value := value + product;
         elsif take ('-') then
            value := value - product;
         else
            return value;
         end if;
      end loop;
   end sum;

   procedure evaluate (text : char_Ptr) is
   begin
      if Jump_Status (Set_Jump (Armed (on_error'Address))) = 0 then
         declare
            value : double;
         begin
            lexer_start (lexer'Access, text);
            value := sum;
            if lexer.kind /= TOKEN_END then
               fail ("text after the expression" & nul);
            end if;
            printf ("%s = %g" & LF & nul, text, value);
         end;
      else
         Put_String (text);
         Put (": ");
         Put_String (problem);
         New_Line;
      end if;
   end evaluate;

   procedure evaluate (text : char_Array) with Inline is
   begin
      evaluate (C_Str (text));
   end evaluate;

   function main (argc : int; argv : char_Ptr_Ptr) return int is
   begin
      if argc > 1 then
         for i in 1 .. argc - 1 loop
            evaluate (Elem (argv, i).all);
         end loop;
      end if;
      if argc = 1 then
         evaluate ("1 + 2 * (3 - 0.5)" & nul);
         evaluate ("sqrt 2 * sin(pi / 4)" & nul);
         evaluate ("2 * (3 + " & nul);
      end if;
      return 0;
   end main;
end Calc;
