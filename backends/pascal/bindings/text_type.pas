  // A const char * argument, for which a string may stand. It is valid during the call.
  $TYPE = record
    start: PChar;
    class operator :=(const text: AnsiString): $TYPE; inline;
    class operator :=(text: PChar): $TYPE; inline;
  end;
