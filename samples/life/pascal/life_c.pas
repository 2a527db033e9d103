unit life_c;
{$i like_c.inc}

interface

function main: Int32;

implementation

// Conway's game of life on a small torus.

const
  WIDTH = 12;
  HEIGHT = 8;
  GENERATIONS = 2 * HEIGHT; // enough for a glider to cross an edge

// Brings a coordinate that is at most one lap out back onto the board.
function WRAP(v, size: Int32): Int32; inline;
begin
  Result := Int32(v + size) mod size;
end;

type
  TBoard = record
    alive: array[0..HEIGHT - 1] of array[0..WIDTH - 1] of UInt8;
  end;

function neighbours(constref board: TBoard; row, column: Int32): Int32;
var
  count, dy, dx: Int32;
begin
  count := 0;
  for dy := -1 to 1 do
    for dx := -1 to 1 do
    begin
      if (dx <> 0) or (dy <> 0) then
        Inc(count, board.alive[WRAP(row + dy, HEIGHT)][WRAP(column + dx, WIDTH)]);
    end;
  Result := count;
end;

function survives(alive, count: Int32): Boolean; inline;
begin
  Result := (count = 3) or ((alive <> 0) and (count = 2));
end;

procedure step(var board: TBoard);
var
  next: TBoard;
  row, column: Int32;
begin
  for row := 0 to HEIGHT - 1 do
    for column := 0 to WIDTH - 1 do
      next.alive[row][column] := Ord(survives(
        board.alive[row][column], neighbours(board, row, column)));
  board := next;
end;

procedure show(constref board: TBoard);
var
  choice: Char;
  row, column: Int32;
begin
  for row := 0 to HEIGHT - 1 do
  begin
    for column := 0 to WIDTH - 1 do
    begin
      if board.alive[row][column] <> 0 then
        choice := '#'
      else
        choice := '.';
      Write(choice);
    end;
    WriteLn;
  end;
end;

function main: Int32;
var
  board: TBoard;
  generation: Int32;
begin
  FillChar(board, SizeOf(board), 0);

  // A glider.
  board.alive[3][4] := 1;
  board.alive[2][3] := 1;
  board.alive[4][4] := 1;
  board.alive[4][3] := 1;
  board.alive[4][2] := 1;

  for generation := 0 to GENERATIONS - 1 do
    step(board);
  WriteLn('after ', GENERATIONS, ' generations:');
  show(board);
  Result := 0;
end;

end.
