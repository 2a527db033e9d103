//! What C has and Rust lacks.

fn print_bytes(bytes: &[u8]) {
    // Like printf, it goes on when the output cannot be written.
    let _ = std::io::Write::write_all(&mut std::io::stdout(), bytes);
}

pub fn print_byte(byte: u8) {
    print_bytes(&[byte])
}

/// Prints a C string, which need not be UTF-8.
pub unsafe fn print_str(text: *const core::ffi::c_char) {
    let text = if text.is_null() { c"(null)" } else { core::ffi::CStr::from_ptr(text) };
    print_bytes(text.to_bytes())
}

/// The value with all bits zero, which every C type has.
pub const fn zeroed<T: Copy>() -> T {
    unsafe { core::mem::zeroed() }
}

/// An array that starts with `first` and is zero after that.
pub const fn padded<T: Copy, const M: usize, const N: usize>(first: [T; M]) -> [T; N] {
    let mut array: [T; N] = zeroed();
    array.split_at_mut(M).0.copy_from_slice(&first);
    array
}

/// An array of characters that starts with `text` and is zero after that.
pub const fn chars<T: Copy, const N: usize>(text: &[u8]) -> [T; N] {
    let mut array: [u8; N] = zeroed();
    array.split_at_mut(text.len()).0.copy_from_slice(text);
    unsafe { core::mem::transmute_copy(&array) }
}
