use core::ffi::{c_char, c_void};

#[derive(Clone, Copy)]
#[repr(C)]
pub struct _IO_FILE {
    pub _flags: i32,
    pub _IO_read_ptr: *mut c_char,
    pub _IO_read_end: *mut c_char,
    pub _IO_read_base: *mut c_char,
    pub _IO_write_base: *mut c_char,
    pub _IO_write_ptr: *mut c_char,
    pub _IO_write_end: *mut c_char,
    pub _IO_buf_base: *mut c_char,
    pub _IO_buf_end: *mut c_char,
    pub _IO_save_base: *mut c_char,
    pub _IO_backup_base: *mut c_char,
    pub _IO_save_end: *mut c_char,

    pub _markers: *mut _IO_marker,

    pub _chain: *mut _IO_FILE,

    pub _fileno: i32,
    pub _flags2: i32,
    pub _old_offset: i64,
    pub _cur_column: u16,
    pub _vtable_offset: i8,
    pub _shortbuf: [c_char; 1],

    pub _lock: *mut _IO_lock_t,
    pub _offset: i64,
    pub _codecvt: *mut _IO_codecvt,
    pub _wide_data: *mut _IO_wide_data,
    pub _freeres_list: *mut _IO_FILE,
    pub _freeres_buf: *mut c_void,
    pub __pad5: usize,
    pub _mode: i32,
    pub _unused2: [c_char; 20],
}

pub type FILE = _IO_FILE;

pub type _IO_lock_t = c_void;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct _IO_marker {
    _opaque: [u8; 0],
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct _IO_codecvt {
    _opaque: [u8; 0],
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct _IO_wide_data {
    _opaque: [u8; 0],
}

unsafe extern "C" {
    pub safe static stdin: *mut FILE;

    pub fn fclose(__stream: *mut FILE) -> i32;

    pub fn fopen(__filename: *const c_char, __modes: *const c_char) -> *mut FILE;

    pub fn fread(__ptr: *mut c_void, __size: usize, __n: usize, __stream: *mut FILE) -> usize;

    pub fn ferror(__stream: *mut FILE) -> i32;
}

pub const EXIT_FAILURE: i32 = 1;
pub const EXIT_SUCCESS: i32 = 0;
