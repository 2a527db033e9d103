class operator $TYPE.:=(const text: AnsiString): $TYPE;
begin
  Result.start := PChar(text);
end;

class operator $TYPE.:=(text: PChar): $TYPE;
begin
  Result.start := text;
end;
