unit lexer_h;
{$i like_c.inc}

interface

// Splits an arithmetic expression into tokens.

const
  MAX_NAME = 16; // longest name, with its terminator

type
  token_kind = UInt32;

const
  TOKEN_END = 0;
  TOKEN_NUMBER = 1;
  TOKEN_NAME = 2;
  TOKEN_OPERATOR = 3; // any other single character

type
  TLexer = record
    next: PChar; // the text not yet read
    kind: token_kind;
    number: Double;
    name: array[0..MAX_NAME - 1] of Char;
    symbol: Char;
  end;

  PLexer = ^TLexer;

implementation

end.
