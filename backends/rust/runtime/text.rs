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
