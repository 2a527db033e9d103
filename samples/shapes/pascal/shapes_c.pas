unit shapes_c;
{$i like_c.inc}

interface

function main: Int32;

implementation

uses libc;

// The shapes that recur most in real programs.

const
  SLOTS = 8;

function LARGER(a, b: Double): Double; overload; inline;
begin
  if a > b then
    Result := a
  else
    Result := b;
end;

function LARGER(a, b: Int32): Int32; overload; inline;
begin
  if a > b then
    Result := a
  else
    Result := b;
end;

function NEED(n, left: Int32): Boolean; inline;
begin
  Result := left < n;
end;

procedure TAKE(n: Int32; out value: UInt32; var hold: UInt32; var left: Int32); inline;
begin
  value := hold and ((1 shl n) - 1);
  hold := hold shr n;
  Dec(left, n);
end;

type
  Tstage = (
    HEAD,
    SIZE,
    BODY,
    DONE
  );
  TreportFn = procedure(arg1: UInt32); cdecl;

  decoder = record
    stage: Tstage;
    size: UInt32;
    sum: UInt32;
    seen: array[0..SLOTS + 1] of Int32;
    report: TreportFn;
  end;

function step(var d: decoder; hold: UInt32; left: Int32): Boolean;
var
  value: UInt32;
begin
  value := 0;
  while True do
  begin
    case d.stage of
      HEAD:
      begin
        if NEED(4, left) then
          Break;
        TAKE(4, value, hold, left);
        Inc(d.seen[value mod SLOTS]);
        d.stage := SIZE;
        // fall through
      end;
      SIZE:
      begin
        if NEED(3, left) then
          Break;
        TAKE(3, value, hold, left);
        d.size := value;
        d.stage := BODY;
        // fall through
      end;
      BODY:
      begin
        if NEED(8, left) then
          Break;
        TAKE(8, value, hold, left);
        Inc(d.sum, value);
        d.stage := DONE;
        // fall through
      end;
      DONE:
      begin
        d.report(d.sum);
        Exit(True);
      end;
    end;
  end;
  Result := False;
end;

function kind(c: Char): Int32;
begin
  case c of
    '0'..'9': Result := 1;
    else
      Result := 0;
  end;
end;

procedure show(sum: UInt32); cdecl;
begin
  WriteLn(StdErr, sum);
end;

function spread(constref &in: array of Int32; n: Int32; var &out: array of Double): Double;
var
  i: Int32;
  top: Double;
begin
  top := 0.0;
  for i := 0 to n - 1 do
  begin
    if &in[i] = 0 then
      Continue;
    &out[i] := Abs(Double(&in[i]) * 0.5);
    top := LARGER(top, &out[i]);
  end;
  i := 0;
  while i < n do
  begin
    &out[i] := &out[i] / top;
    Inc(i);
  end;
  Result := top + Double(i);
end;

function main: Int32;
var
  d: decoder;
  &out: array[0..SLOTS - 1] of Double;
begin
  FillChar(d, SizeOf(d), 0);
  d.stage := HEAD;
  d.report := @show;
  FillChar(&out, SizeOf(&out), 0);
  Assert(step(d, $12345, 20), '../../samples/shapes/shapes.c:70: main: step(&d, 0x12345, 20)');
  printf('%.1f %d'#10, spread(d.seen, SLOTS, &out), LARGER(kind('7'), 0));
  Result := 0;
end;

end.
