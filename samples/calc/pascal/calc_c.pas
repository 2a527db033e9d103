unit calc_c;
{$i like_c.inc}

interface

function main(argc: Int32; argv: PPChar): Int32;

implementation

uses c_runtime, lexer_c, lexer_h, libc;

// A calculator: evaluates each argument, or a few examples if there is none.

const
  PI = Double(3.14159265358979323846);
  FUNCTION_COUNT = 3;

type
  TapplyFn = function(arg1: Double): Double; cdecl;

  Tfunction = record
    name: PChar;
    apply: TapplyFn;
  end;

const
  functions: array[0..FUNCTION_COUNT - 1] of Tfunction = (
    (name: 'sqrt'; apply: @sqrt), (name: 'sin'; apply: @sin), (name: 'floor'; apply: @floor));

var
  lexer: TLexer;
  on_error: jmp_buf;
  problem: PChar;

procedure fail(why: PChar);
begin
  problem := why;
  LongJump(@on_error[0], 1);
end;

// Consumes the operator, if it comes next.
function take(symbol: Char): Boolean;
begin
  if (lexer.kind <> TOKEN_OPERATOR) or (lexer.symbol <> symbol) then
    Exit(False);
  lexer_advance(lexer);
  Result := True;
end;

function sum: Double; forward;

function factor: Double;
var
  value: Double;
  i: Int32;
begin
  value := lexer.number;

  case lexer.kind of
    TOKEN_NUMBER:
    begin
      lexer_advance(lexer);
      Exit(value);
    end;
    TOKEN_NAME:
    begin
      for i := 0 to FUNCTION_COUNT - 1 do
      begin
        if strcmp(@lexer.name[0], functions[i].name) = 0 then
        begin
          lexer_advance(lexer);
          Exit(functions[i].apply(factor()));
        end;
      end;
      if strcmp(@lexer.name[0], 'pi') <> 0 then
        fail('unknown name');
      lexer_advance(lexer);
      Exit(PI);
    end;
    else
  end;
  if take('-') then
    Exit(-factor());
  if not take('(') then
    fail('expected a value');
  value := sum();
  if not take(')') then
    fail('expected '')''');
  Result := value;
end;

function product: Double;
var
  value: Double;
begin
  value := factor();
  while True do
  begin
    if take('*') then
      value := value * factor()
    else if take('/') then
      value := value / factor()
    else
      Exit(value);
  end;
end;

function sum: Double;
var
  value: Double;
begin
  value := product();
  while True do
  begin
    if take('+') then
      value := value + product()
    else if take('-') then
      value := value - product()
    else
      Exit(value);
  end;
end;

{$optimization noregvar}

procedure evaluate(text: PChar);
var
  value: Double;
begin
  if SetJmp(Armed(@on_error[0])^) = 0 then
  begin
    lexer_start(@lexer, text);
    value := sum();
    if lexer.kind <> TOKEN_END then
      fail('text after the expression');
    printf('%s = %g'#10, text, value);
  end
  else
    WriteLn(OrNull(text), ': ', OrNull(problem));
end;
{$optimization default}{$optimization notailrec}

function main(argc: Int32; argv: PPChar): Int32;
var
  i: Int32;
begin
  if argc > 1 then
    for i := 1 to argc - 1 do
      evaluate(argv[i]);
  if argc = 1 then
  begin
    evaluate('1 + 2 * (3 - 0.5)');
    evaluate('sqrt 2 * sin(pi / 4)');
    evaluate('2 * (3 + ');
  end;
  Result := 0;
end;

end.
