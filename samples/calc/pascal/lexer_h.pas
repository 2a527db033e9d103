unit lexer_h;
{$i like_c.inc}

interface

// Splits an arithmetic expression into tokens.

const
  MAX_NAME = 16; // longest name, with its terminator

type
  token_kind = (
    TOKEN_END,
    TOKEN_NUMBER,
    TOKEN_NAME,
    TOKEN_OPERATOR // any other single character
  );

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
