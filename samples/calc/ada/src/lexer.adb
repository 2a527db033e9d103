with Libc; use Libc;

package body Lexer is
   use type char, int;

   function IS_DIGIT (c : char) return Boolean is
      (To_int (c) >= char'Pos ('0') and then To_int (c) <= char'Pos ('9'))
      with Inline;

   function IS_LETTER (c : char) return Boolean is
      (To_int (c) >= char'Pos ('a') and then To_int (c) <= char'Pos ('z'))
      with Inline;

   procedure lexer_start (lexer : not null Lexer_Ptr; text : char_Ptr) is
   begin
      lexer.next := text;
      lexer_advance (lexer.all);
   end lexer_start;

   --  Reads one token. A name that is too long is cut short.
   procedure lexer_advance (lexer : in out Lexer_Type) is
      p : char_Ptr := lexer.next;
   begin
      while p.all = ' ' loop
         p := p + 1;
      end loop;
      if p.all = nul then
         lexer.kind := TOKEN_END;
      elsif IS_DIGIT (p.all) then
         declare
            end_Var : aliased char_Ptr;
         begin
            lexer.kind := TOKEN_NUMBER;
            lexer.number := strtod (p, end_Var'Unchecked_Access);
            p := end_Var;
         end;
      elsif IS_LETTER (p.all) then
         declare
            length : int := 0;
         begin
            while IS_LETTER (p.all) loop
               if length < MAX_NAME - 1 then
                  lexer.name (length) := p.all;
                  length := length + 1;
               end if;
               p := p + 1;
            end loop;
            lexer.name (length) := nul;
            lexer.kind := TOKEN_NAME;
         end;
      else
         lexer.kind := TOKEN_OPERATOR;
         lexer.symbol := p.all;
         p := p + 1;
      end if;
      lexer.next := p;
   end lexer_advance;
end Lexer;
