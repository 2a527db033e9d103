unit libc;
{$i like_c.inc}

interface

function sin(__x: Double): Double; cdecl; external name 'sin';

function sqrt(__x: Double): Double; cdecl; external name 'sqrt';

function floor(__x: Double): Double; cdecl; external name 'floor';

type
  __jmp_buf = array[0..7] of Int64;

  __sigset_t = record
    __val: array[0..15] of UInt64;
  end;

  __jmp_buf_tag = record
    __jmpbuf: __jmp_buf;
    __mask_was_saved: Int32;
    __saved_mask: __sigset_t;
  end;

  jmp_buf = array[0..0] of __jmp_buf_tag;

function printf(__format: PChar): Int32; cdecl; varargs; external name 'printf';

function strcmp(__s1, __s2: PChar): Int32; cdecl; external name 'strcmp';

function strtod(__nptr: PChar; __endptr: PPChar): Double; cdecl; external name 'strtod';

implementation

end.
