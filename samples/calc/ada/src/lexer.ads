with C_Runtime; use C_Runtime;
with Lexer_H; use Lexer_H;

package Lexer is
   pragma Suppress (All_Checks);

   procedure lexer_start (lexer : not null Lexer_Ptr; text : char_Ptr);
   procedure lexer_advance (lexer : in out Lexer_Type);
end Lexer;
