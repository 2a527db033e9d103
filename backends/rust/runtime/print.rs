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
