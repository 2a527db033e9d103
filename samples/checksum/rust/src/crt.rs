//! What C has and Rust lacks.
#![allow(dead_code, unused_imports, unused_macros)]

/// The program's arguments, each with its terminator, and then None.
pub fn optional_arguments() -> &'static [Option<&'static [core::ffi::c_char]>] {
    use std::os::unix::ffi::OsStringExt;
    let terminated = |argument: std::ffi::OsString| {
        let bytes = [argument.into_vec(), vec![0]].concat();
        Some(recast(bytes.leak()))
    };
    let all = std::env::args_os().map(terminated).chain([None]);
    all.collect::<Vec<_>>().leak()
}

/// The same, where nothing looks for the end.
pub fn arguments() -> &'static [&'static [core::ffi::c_char]] {
    let all = optional_arguments().iter().map(|a| a.unwrap_or_default());
    all.collect::<Vec<_>>().leak()
}

/// A type of one byte that may hold any value.
///
/// # Safety
/// Only such a type may implement it.
pub unsafe trait Byte: Copy {}
unsafe impl Byte for u8 {}
unsafe impl Byte for i8 {}

/// An array of characters that starts with `text` and is zero after that.
pub const fn chars<T: Byte, const N: usize>(text: &[u8]) -> [T; N] {
    let mut array = [0u8; N];
    array.split_at_mut(text.len()).0.copy_from_slice(text);
    unsafe { core::mem::transmute_copy(&array) }
}

pub fn perror(what: &[impl Byte]) {
    extern "C" {
        #[link_name = "perror"]
        fn report(what: *const core::ffi::c_char);
    }
    let text = core::ffi::CStr::from_bytes_until_nul(recast(what));
    unsafe { report(text.unwrap_or_default().as_ptr()) }
}

/// `malloc` of one object, where the program handles its failure.
pub fn try_box<T>(value: T) -> Option<Box<T>> {
    let mut one = Vec::new();
    one.try_reserve_exact(1).ok()?;
    one.push(value);
    let one = Box::into_raw(one.into_boxed_slice());
    Some(unsafe { Box::from_raw(one.cast()) })
}

/// `malloc` of an array. A `Vec` without capacity stands for null.
pub fn allocate<T>(count: usize, zero: fn() -> T) -> Vec<T> {
    reallocate(&mut Vec::new(), count, zero)
}

/// `realloc`, which leaves `old` alone if it fails.
pub fn reallocate<T>(old: &mut Vec<T>, count: usize, zero: fn() -> T) -> Vec<T> {
    if count == 0 && old.capacity() != 0 {
        *old = Vec::new();
        return Vec::new();
    }
    let more = count.max(1).saturating_sub(old.len());
    if old.try_reserve_exact(more).is_err() {
        return Vec::new();
    }
    old.resize_with(count, zero);
    core::mem::take(old)
}

/// A type of number.
///
/// # Safety
/// It must have a size, and zero bits must be one of its values.
pub unsafe trait Number {}

macro_rules! numbers {
    ($($t:ty)*) => {
        $(unsafe impl Number for $t {})*
    };
}
numbers!(bool i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64);

/// `calloc` of numbers, which touches no page before the program does.
pub fn zeros<T: Number>(count: usize) -> Vec<T> {
    let Ok(layout) = std::alloc::Layout::array::<T>(count.max(1)) else {
        return Vec::new();
    };
    let first = unsafe { std::alloc::alloc_zeroed(layout) };
    if first.is_null() {
        return Vec::new();
    }
    unsafe { Vec::from_raw_parts(first.cast(), count, count.max(1)) }
}

/// The elements, unless the `Vec` stands for null.
pub fn non_null<T>(items: &Vec<T>) -> Option<&[T]> {
    (items.capacity() != 0).then_some(items)
}

pub fn non_null_mut<T>(items: &mut Vec<T>) -> Option<&mut [T]> {
    (items.capacity() != 0).then_some(items)
}

/// Drops what `first` leads to without recursion, however long the list or deep the tree.
pub fn dismantle<T>(first: &mut T, take_children: fn(&mut T, &mut Vec<Box<T>>)) {
    let mut rest = Vec::new();
    take_children(first, &mut rest);
    while let Some(mut node) = rest.pop() {
        take_children(&mut node, &mut rest);
    }
}

/// What an allocation gives.
pub trait Allocation {
    type Whole;
    fn succeeded(self) -> Option<Self::Whole>;
}

impl<T> Allocation for Option<Box<T>> {
    type Whole = Box<T>;
    fn succeeded(self) -> Self {
        self
    }
}

impl<T> Allocation for Vec<T> {
    type Whole = Self;
    fn succeeded(self) -> Option<Self> {
        (self.capacity() != 0).then_some(self)
    }
}

/// Calls `failed`, which ends the program, if there was no memory.
pub fn checked<A: Allocation, Never>(made: A, failed: impl FnOnce() -> Never) -> A::Whole {
    made.succeeded().unwrap_or_else(|| {
        failed();
        unreachable!()
    })
}

/// The same bytes, with the other sign.
pub const fn recast<To: Byte>(from: &[impl Byte]) -> &[To] {
    unsafe { core::slice::from_raw_parts(from.as_ptr().cast(), from.len()) }
}

pub fn recast_mut<To: Byte>(from: &mut [impl Byte]) -> &mut [To] {
    unsafe { core::slice::from_raw_parts_mut(from.as_mut_ptr().cast(), from.len()) }
}

/// The characters of a literal, with its terminator.
pub const fn literal(text: &core::ffi::CStr) -> &[core::ffi::c_char] {
    recast(text.to_bytes_with_nul())
}

/// `items + count`, where that may lie past the end and is then never used.
pub fn skip<T>(items: &[T], count: usize) -> &[T] {
    items.get(count..).unwrap_or_default()
}

pub fn skip_mut<T>(items: &mut [T], count: usize) -> &mut [T] {
    items.get_mut(count..).unwrap_or_default()
}

/// The pointer that C would hold.
pub fn pointer<T: ?Sized, Item>(to: Option<&T>) -> *const Item {
    to.map_or(core::ptr::null(), |to| core::ptr::from_ref(to).cast())
}

pub fn pointer_mut<T: ?Sized, Item>(to: Option<&mut T>) -> *mut Item {
    to.map_or(core::ptr::null_mut(), |to| core::ptr::from_mut(to).cast())
}

/// `to - from`, in elements.
pub fn distance<T>(to: *const T, from: *const T) -> isize {
    to.addr().wrapping_sub(from.addr()) as isize / size_of::<T>() as isize
}

/// `memcpy`, counted in elements.
pub fn copy<T: Copy>(to: &mut [T], from: &[T], count: usize) {
    to[..count].copy_from_slice(&from[..count]);
}

/// `memmove` inside one array, counted in elements.
pub fn shift<T: Copy>(items: &mut [T], to: usize, from: usize, count: usize) {
    if count > 0 {
        items.copy_within(from..from + count, to);
    }
}

/// `memset`, counted in elements.
pub fn fill<T: Copy>(to: &mut [T], value: T, count: usize) {
    to[..count].fill(value);
}

/// `memset` to zero, of elements that are no bytes.
pub fn wipe<T>(to: &mut [T], count: usize, zero: fn() -> T) {
    to[..count].fill_with(zero);
}

pub fn first<T>(items: &[T]) -> &T {
    &items[0]
}

pub fn first_mut<T>(items: &mut [T]) -> &mut T {
    &mut items[0]
}

pub fn shared<T: ?Sized>(to: Option<&mut T>) -> Option<&T> {
    to.map(|to| &*to)
}

/// # Safety
/// Unless `start` is null, `count` elements must lie there, which nothing writes while the slice is in use.
pub unsafe fn slice_at<'a, T>(start: *const T, count: isize) -> Option<&'a [T]> {
    (!start.is_null()).then(|| unsafe { core::slice::from_raw_parts(start, count.max(0) as usize) })
}

/// # Safety
/// As for `slice_at`, and nothing else may read them either.
pub unsafe fn slice_at_mut<'a, T>(start: *mut T, count: isize) -> Option<&'a mut [T]> {
    (!start.is_null())
        .then(|| unsafe { core::slice::from_raw_parts_mut(start, count.max(0) as usize) })
}

/// # Safety
/// As for `slice_at`, with a terminator in the place of the count.
pub unsafe fn terminated_at<'a, T: Byte>(start: *const T) -> Option<&'a [T]> {
    let text = (!start.is_null()).then(|| unsafe { core::ffi::CStr::from_ptr(start.cast()) })?;
    Some(recast(text.to_bytes_with_nul()))
}

/// # Safety
/// As for `slice_at_mut`, with a terminator in the place of the count.
pub unsafe fn terminated_at_mut<'a, T: Byte>(start: *mut T) -> Option<&'a mut [T]> {
    let text = unsafe { terminated_at(start) };
    let count = text?.len() as isize;
    unsafe { slice_at_mut(start, count) }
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
