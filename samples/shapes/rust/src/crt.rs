//! What C has and Rust lacks.
#![allow(dead_code, unused_imports, unused_macros)]

/// Ends the program with the C library's message for "file:line: function: test".
#[cold]
pub fn assertion_failed(place: &str) -> ! {
    #[allow(clashing_extern_declarations)]
    extern "C" {
        fn __assert_fail(test: *const u8, file: *const u8, line: u32, function: *const u8) -> !;
    }
    let mut parts = place.splitn(4, ':');
    let mut next = || format!("{}\0", parts.next().unwrap_or_default().trim_start_matches(' '));
    let (file, line, function, test) = (next(), next(), next(), next());
    let line = line.trim_end_matches('\0').parse().unwrap_or(0);
    unsafe { __assert_fail(test.as_ptr(), file.as_ptr(), line, function.as_ptr()) }
}

macro_rules! c_assert {
    ($test:expr, $place:expr $(,)?) => {
        if !$test {
            $crate::crt::assertion_failed($place)
        }
    };
}
pub(crate) use c_assert as assert;

/// What a conversion of printf can take.
pub enum Printable {
    Signed(i64),
    Unsigned(u64),
    Float(f64),
    Pointer(*const core::ffi::c_void),
    Text(Vec<u8>),
}

macro_rules! printable {
    ($variant:ident: $($from:ty),+) => {
        $(
        impl From<$from> for Printable {
            fn from(value: $from) -> Self {
                Self::$variant(value as _)
            }
        }
    )+
    };
}
printable!(Signed: i8, i16, i32, i64, isize);
printable!(Unsigned: u8, u16, u32, u64, usize);
printable!(Float: f64);
printable!(Pointer: *const core::ffi::c_void);

impl From<Text<'_>> for Printable {
    fn from(text: Text) -> Self {
        Self::Text([text.0, b"\0"].concat())
    }
}

/// A value that the C library formats.
pub struct Formatted(String, Printable);

/// Formats by one conversion of printf, such as `%#x`. It has no length, since the value's type gives that.
pub fn formatted(conversion: &str, value: impl Into<Printable>) -> Formatted {
    Formatted(conversion.into(), value.into())
}

impl Formatted {
    /// Gives the number for the next `*` of the conversion.
    pub fn star(self, number: i32) -> Self {
        let absent = format!(".{}", number.min(-1));
        Self(self.0.replacen('*', &number.to_string(), 1).replace(&absent, ""), self.1)
    }

    /// Fills `into` as far as it goes, and gives the whole length.
    fn fill(&self, into: &mut [u8]) -> usize {
        use Printable::*;
        let options = self.0.strip_prefix('%').expect("a conversion starts with %");
        let verb = options.trim_start_matches(|c| "-+ #.0123456789".contains(c));
        let length = if ["d", "u", "o", "x", "X"].contains(&verb) { "ll" } else { "" };
        let format = format!("{}{length}{verb}\0", &self.0[..self.0.len() - verb.len()]);
        let (start, size, format) = (into.as_mut_ptr(), into.len(), format.as_ptr().cast());
        let whole = unsafe {
            match (&self.1, verb) {
                (Signed(n), "d") => stdio::snprintf(start, size, format, *n),
                (Unsigned(n), "u" | "o" | "x" | "X") => stdio::snprintf(start, size, format, *n),
                (Unsigned(n), "c") => stdio::snprintf(start, size, format, *n as i32),
                (Float(x), "a" | "A" | "e" | "E" | "f" | "F" | "g" | "G") => {
                    stdio::snprintf(start, size, format, *x)
                }
                (Pointer(p), "p") => stdio::snprintf(start, size, format, *p),
                (Text(text), "s") => stdio::snprintf(start, size, format, text.as_ptr()),
                _ => panic!("{} does not suit its value", self.0),
            }
        };
        whole.max(0) as usize
    }
}

impl core::fmt::Display for Formatted {
    fn fmt(&self, f: &mut core::fmt::Formatter) -> core::fmt::Result {
        let mut bytes = vec![0; 64];
        let length = self.fill(&mut bytes);
        if length >= bytes.len() {
            bytes.resize(length + 1, 0);
            self.fill(&mut bytes);
        }
        write!(f, "{}", Text(&bytes[..length]))
    }
}

/// A number as `%f` writes it, which differs from Rust's way in NaN, and follows the locale and the rounding mode.
pub struct Fixed(f64);

pub fn fixed(value: f64) -> Fixed {
    Fixed(value)
}

impl core::fmt::Display for Fixed {
    fn fmt(&self, f: &mut core::fmt::Formatter) -> core::fmt::Result {
        let left = f.align() == Some(core::fmt::Alignment::Left);
        let flags = [(left, '-'), (f.sign_plus(), '+'), (f.sign_aware_zero_pad(), '0')];
        let flags: String = flags.iter().filter_map(|&(set, flag)| set.then_some(flag)).collect();
        let (width, precision) = (f.width().unwrap_or(0), f.precision().unwrap_or(6));
        formatted(&format!("%{flags}{width}.{precision}f"), self.0).fmt(f)
    }
}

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

/// The bytes of a C string, which need not be UTF-8. Width and precision count them, as in C.
#[derive(Clone, Copy)]
pub struct Text<'a>(&'a [u8]);

/// What holds the bytes of a string.
pub trait Bytes {
    fn bytes(&self) -> &[u8];
}

impl Bytes for core::ffi::CStr {
    fn bytes(&self) -> &[u8] {
        self.to_bytes()
    }
}

impl Bytes for [u8] {
    /// A slice without even a terminator stands for null.
    fn bytes(&self) -> &[u8] {
        match self {
            [] => b"(null)",
            bytes => bytes,
        }
    }
}

impl Bytes for [i8] {
    fn bytes(&self) -> &[u8] {
        unsafe { core::slice::from_raw_parts::<u8>(self.as_ptr().cast(), self.len()) }.bytes()
    }
}

impl<T> Bytes for Vec<T>
where
    [T]: Bytes,
{
    fn bytes(&self) -> &[u8] {
        self[..].bytes()
    }
}

impl<T, const N: usize> Bytes for [T; N]
where
    [T]: Bytes,
{
    fn bytes(&self) -> &[u8] {
        self[..].bytes()
    }
}

/// The string up to its first NUL, or all of it.
pub fn text(string: &(impl Bytes + ?Sized)) -> Text<'_> {
    Text(string.bytes().split(|&byte| byte == 0).next().unwrap_or_default())
}

/// The same, but unless `most` is negative no more bytes than that. Like printf, it shows no part of "(null)".
pub fn text_up_to<T>(string: &[T], most: i32) -> Text<'_>
where
    [T]: Bytes,
{
    let (bytes, most) = (string.bytes(), usize::try_from(most).unwrap_or(usize::MAX));
    match most.min(bytes.len()) {
        0 => Text(b""),
        1..6 if string.is_empty() => Text(b""),
        length => text(&bytes[..length]),
    }
}

/// The string at `start`, which must be null or end in a NUL.
pub unsafe fn text_at<'a>(start: *const core::ffi::c_char) -> Text<'a> {
    unsafe { text_within(start, -1) }
}

/// The same, but unless `most` is negative no more bytes than that are read.
pub unsafe fn text_within<'a>(start: *const core::ffi::c_char, most: i32) -> Text<'a> {
    let most = usize::try_from(most).unwrap_or(isize::MAX as usize);
    if start.is_null() {
        return Text(if most >= 6 { b"(null)" } else { b"" });
    }
    Text(unsafe { core::slice::from_raw_parts(start.cast(), stdio::strnlen(start, most)) })
}

impl core::fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter) -> core::fmt::Result {
        use core::fmt::Write;
        match core::str::from_utf8(self.0) {
            Ok(ascii) if ascii.is_ascii() => f.pad(ascii),
            _ if f.width().is_none() && f.precision().is_none() => {
                self.0.iter().try_for_each(|&byte| f.write_char(character(byte)))
            }
            _ => f.pad(&self.0.iter().copied().map(character).collect::<String>()),
        }
    }
}
