unit libc;
{$i like_c.inc}

interface

type
  size_t = UInt64;

function memset(__s: Pointer; __c: Int32; __n: size_t): Pointer; cdecl; external name 'memset';

implementation

end.
