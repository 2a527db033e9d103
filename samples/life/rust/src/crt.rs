//! What C has and Rust lacks.
#![allow(dead_code, unused_imports, unused_macros)]

/// C's own streams, so that buffering, order and errors are the same for all the code in the process.
#[allow(clashing_extern_declarations)]
mod stdio {
    use core::ffi::{c_char, c_void};

    extern "C" {
        pub static mut stdin: *mut c_void;
        pub static mut stdout: *mut c_void;
        pub static mut stderr: *mut c_void;
        pub fn fflush(stream: *mut c_void) -> i32;
        pub fn flockfile(stream: *mut c_void);
        pub fn funlockfile(stream: *mut c_void);
        pub fn fputc(byte: i32, stream: *mut c_void) -> i32;
        pub fn fwrite(bytes: *const u8, size: usize, count: usize, stream: *mut c_void) -> usize;
        pub fn getc(stream: *mut c_void) -> i32;
        pub fn ungetc(byte: i32, stream: *mut c_void) -> i32;
        pub fn snprintf(into: *mut u8, size: usize, format: *const c_char, ...) -> i32;
        pub fn strnlen(text: *const c_char, most: usize) -> usize;
    }
}

/// Takes the next byte of standard input, or gives -1.
pub fn getchar() -> i32 {
    unsafe { stdio::getc(stdio::stdin) }
}

/// Gives the next byte of standard input and leaves it there, or gives -1.
pub fn peek_input() -> i32 {
    unsafe { stdio::ungetc(getchar(), stdio::stdin) }
}

pub fn putchar(byte: u8) {
    unsafe { stdio::fputc(byte.into(), stdio::stdout) };
}

pub fn flush_stdout() -> i32 {
    unsafe { stdio::fflush(stdio::stdout) }
}

pub fn flush_stderr() -> i32 {
    unsafe { stdio::fflush(stdio::stderr) }
}

/// A byte beyond ASCII travels through a format as this private-use character plus its value.
const RAW_BYTES: u32 = 0x10_ff00;

/// The character that is printed as this one byte.
pub fn character(byte: u8) -> char {
    char::from_u32(if byte.is_ascii() { 0 } else { RAW_BYTES } + u32::from(byte)).unwrap()
}

/// Gathers what one statement prints, so that an unbuffered stream gets it in one piece.
struct Printout {
    stream: *mut core::ffi::c_void,
    bytes: [u8; 1024],
    length: usize,
}

impl Printout {
    fn hand_over(&mut self) {
        // A failure stays in the stream, for ferror.
        unsafe { stdio::fwrite(self.bytes.as_ptr(), 1, self.length, self.stream) };
        self.length = 0;
    }

    fn push(&mut self, byte: u8) {
        if self.length == self.bytes.len() {
            self.hand_over();
        }
        self.bytes[self.length] = byte;
        self.length += 1;
    }
}

impl core::fmt::Write for Printout {
    fn write_str(&mut self, text: &str) -> core::fmt::Result {
        for c in text.chars() {
            if c.is_ascii() || c as u32 >= RAW_BYTES {
                self.push(c as u8);
            } else {
                c.encode_utf8(&mut [0; 4]).bytes().for_each(|byte| self.push(byte));
            }
        }
        Ok(())
    }
}

pub fn print_to(errors: bool, text: core::fmt::Arguments, end: &str) {
    use core::fmt::Write;
    let stream = unsafe {
        match errors {
            true => stdio::stderr,
            false => stdio::stdout,
        }
    };
    let mut out = Printout { stream, bytes: [0; 1024], length: 0 };
    unsafe { stdio::flockfile(stream) };
    let _ = out.write_fmt(text).and(out.write_str(end));
    out.hand_over();
    unsafe { stdio::funlockfile(stream) };
}

macro_rules! c_print {
    ($($text:tt)+) => {
        $crate::crt::print_to(false, format_args!($($text)+), "")
    };
}
macro_rules! c_println {
    () => { $crate::crt::putchar(b'\n') };
    ($($text:tt)+) => { $crate::crt::print_to(false, format_args!($($text)+), "\n") };
}
macro_rules! c_eprint {
    ($($text:tt)+) => {
        $crate::crt::print_to(true, format_args!($($text)+), "")
    };
}
macro_rules! c_eprintln {
    () => { $crate::crt::print_to(true, format_args!(""), "\n") };
    ($($text:tt)+) => { $crate::crt::print_to(true, format_args!($($text)+), "\n") };
}
pub(crate) use {c_eprint as eprint, c_eprintln as eprintln};
pub(crate) use {c_print as print, c_println as println};

/// A record that has a zero, as C gives to what is not initialised otherwise.
pub trait Zero {
    const ZERO: Self;
}

/// A record whose padding and union members must be zero too.
///
/// # Safety
/// All bits zero must be a value of it, as it is of every type of C.
pub unsafe trait AllBitsZero {}

impl<T: AllBitsZero> Zero for T {
    const ZERO: Self = unsafe { core::mem::zeroed() };
}

pub const fn zeroed<T: Zero>() -> T {
    T::ZERO
}
