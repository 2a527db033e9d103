with C_Runtime; use C_Runtime;

package Lexer_H is
   pragma Suppress (All_Checks);
   use type int;

   --  Splits an arithmetic expression into tokens.

   MAX_NAME : constant int := 16;  --  longest name, with its terminator

   type token_kind is (
      TOKEN_END,
      TOKEN_NUMBER,
      TOKEN_NAME,
      TOKEN_OPERATOR  --  any other single character
   ) with Convention => C;

   type Lexer_Type is record
      next : char_Ptr;  --  the text not yet read
      kind : token_kind;
      number : double;
      name : char_Array (0 .. MAX_NAME - 1);
      symbol : char;
   end record with Convention => C_Pass_By_Copy, Suppress_Initialization;

   type Lexer_Ptr is access all Lexer_Type;
end Lexer_H;
