// Opens the library at run time.
unit $UNIT;
{$mode objfpc}{$longstrings on}
{$linklib 'c'}

interface

uses SysUtils;

type
  // Also raised by a call before LoadSharedLibrary, or of a function that the library lacks.
  ELoadError = class(Exception);

// Opens the library, such as 'libz.so.1', for good. It may lack some of the symbols.
procedure LoadSharedLibrary(const path: string);

// Tells whether the function or variable with this name in C can be used.
function HasSymbol(const name: string): Boolean;

// For the bindings themselves.
function $ADDRESS(index: Int32): Pointer;

implementation

uses dl;

const
  Count = $COUNT;
  Symbols: array[0..Count] of PChar = (
$SYMBOLS    nil);

var
  addresses: array[0..Count] of Pointer;

procedure LoadSharedLibrary(const path: string);
var
  handle: Pointer;
  index: Int32;
begin
  handle := dlopen(PChar(path), RTLD_NOW);
  if handle = nil then
    raise ELoadError.Create(dlerror());
  for index := 0 to Count - 1 do
    addresses[index] := dlsym(handle, Symbols[index]);
end;

function HasSymbol(const name: string): Boolean;
var
  index: Int32;
begin
  for index := 0 to Count - 1 do
    if Symbols[index] = name then
      Exit(addresses[index] <> nil);
  Result := False;
end;

function $ADDRESS(index: Int32): Pointer;
begin
  Result := addresses[index];
  if Result = nil then
    raise ELoadError.CreateFmt('no library with the symbol %s is loaded', [Symbols[index]]);
end;

end.
