unit lexer_c;
{$i like_c.inc}

interface

uses lexer_h;

procedure lexer_start(lexer: PLexer; text: PChar);
procedure lexer_advance(var lexer: TLexer);

implementation

uses libc;

function IS_DIGIT(c: Char): Boolean; inline;
begin
  Result := (Int8(c) >= Ord('0')) and (Int8(c) <= Ord('9'));
end;

function IS_LETTER(c: Char): Boolean; inline;
begin
  Result := (Int8(c) >= Ord('a')) and (Int8(c) <= Ord('z'));
end;

procedure lexer_start(lexer: PLexer; text: PChar);
begin
  lexer.next := text;
  lexer_advance(lexer^);
end;

// Reads one token. A name that is too long is cut short.
procedure lexer_advance(var lexer: TLexer);
var
  p, &end: PChar;
  length: Int32;
begin
  p := lexer.next;

  while p^ = ' ' do
    Inc(p);
  if p^ = #0 then
    lexer.kind := TOKEN_END
  else if IS_DIGIT(p^) then
  begin
    lexer.kind := TOKEN_NUMBER;
    lexer.number := strtod(p, @&end);
    p := &end;
  end
  else if IS_LETTER(p^) then
  begin
    length := 0;
    while IS_LETTER(p^) do
    begin
      if length < MAX_NAME - 1 then
      begin
        lexer.name[length] := p^;
        Inc(length);
      end;
      Inc(p);
    end;
    lexer.name[length] := #0;
    lexer.kind := TOKEN_NAME;
  end
  else
  begin
    lexer.kind := TOKEN_OPERATOR;
    lexer.symbol := p^;
    Inc(p);
  end;
  lexer.next := p;
end;

end.
