unit libc;
{$i like_c.inc}

interface

procedure __assert_fail(__assertion, __file: PChar; __line: UInt32; __function: PChar); cdecl;
  external name '__assert_fail';

function printf(__format: PChar): Int32; cdecl; varargs; external name 'printf';

implementation

end.
