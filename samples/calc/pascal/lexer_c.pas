unit lexer_c;
{$i like_c.inc}

interface

uses lexer_h;

procedure lexer_start(lexer_1: PLexer; text: PChar);
procedure lexer_advance(lexer_1: PLexer);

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

procedure lexer_start(lexer_1: PLexer; text: PChar);
begin
  lexer_1^.next := text;
  lexer_advance(lexer_1);
end;

// Reads one token. A name that is too long is cut short.
procedure lexer_advance(lexer_1: PLexer);
var
  p: PChar;
  end_1: PChar;
  length: Int32;
begin
  p := lexer_1^.next;

  while p^ = ' ' do
    Inc(p);
  if p^ = #0 then
    lexer_1^.kind := TOKEN_END
  else if IS_DIGIT(p^) then
  begin
    lexer_1^.kind := TOKEN_NUMBER;
    lexer_1^.number := strtod(p, @end_1);
    p := end_1;
  end
  else if IS_LETTER(p^) then
  begin
    length := 0;
    while IS_LETTER(p^) do
    begin
      if length < MAX_NAME - 1 then
      begin
        lexer_1^.name[length] := p^;
        Inc(length);
      end;
      Inc(p);
    end;
    lexer_1^.name[length] := #0;
    lexer_1^.kind := TOKEN_NAME;
  end
  else
  begin
    lexer_1^.kind := TOKEN_OPERATOR;
    lexer_1^.symbol := p^;
    Inc(p);
  end;
  lexer_1^.next := p;
end;

end.
