unit libc;
{$i like_c.inc}

interface

type
  uint32_t = UInt32;

  size_t = UInt64;
  P_IO_marker = ^_IO_marker;
  P_IO_FILE = ^_IO_FILE;
  P_IO_codecvt = ^_IO_codecvt;
  P_IO_wide_data = ^_IO_wide_data;

  _IO_FILE = record
    _flags: Int32;
    _IO_read_ptr: PChar;
    _IO_read_end: PChar;
    _IO_read_base: PChar;
    _IO_write_base: PChar;
    _IO_write_ptr: PChar;
    _IO_write_end: PChar;
    _IO_buf_base: PChar;
    _IO_buf_end: PChar;
    _IO_save_base: PChar;
    _IO_backup_base: PChar;
    _IO_save_end: PChar;

    _markers: P_IO_marker;

    _chain: P_IO_FILE;

    _fileno: Int32;
    _flags2: Int32;
    _old_offset: Int64;
    _cur_column: UInt16;
    _vtable_offset: Int8;
    _shortbuf: array[0..0] of Char;

    _lock: Pointer;
    _offset: Int64;
    _codecvt: P_IO_codecvt;
    _wide_data: P_IO_wide_data;
    _freeres_list: P_IO_FILE;
    _freeres_buf: Pointer;
    __pad5: size_t;
    _mode: Int32;
    _unused2: array[0..19] of Char;
  end;

  TFILE = _IO_FILE;

  _IO_marker = record end;

  _IO_codecvt = record end;

  _IO_wide_data = record end;

  PFILE = ^TFILE;

var
  stdin: PFILE; external name 'stdin';

function fclose(__stream: PFILE): Int32; cdecl; external name 'fclose';

function fopen(__filename, __modes: PChar): PFILE; cdecl; external name 'fopen';

function printf(__format: PChar): Int32; cdecl; varargs; external name 'printf';

function fread(__ptr: Pointer; __size, __n: size_t; __stream: PFILE): size_t; cdecl;
  external name 'fread';

function ferror(__stream: PFILE): Int32; cdecl; external name 'ferror';

procedure perror(__s: PChar); cdecl; external name 'perror';

function malloc(__size: size_t): Pointer; cdecl; external name 'malloc';

procedure free(__ptr: Pointer); cdecl; external name 'free';

const
  EXIT_FAILURE = 1;
  EXIT_SUCCESS = 0;

implementation

end.
