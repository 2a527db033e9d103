/// `fgets` from standard input.
pub fn fgets_mut<T: Byte>(line: &mut [T], size: i32) -> Option<&mut [T]> {
    extern "C" {
        fn fgets(line: *mut u8, size: i32, stream: *mut core::ffi::c_void) -> *mut u8;
    }
    let size = size.min(line.len().try_into().unwrap_or(i32::MAX));
    let read = unsafe { fgets(line.as_mut_ptr().cast(), size, stdio::stdin) };
    (!read.is_null()).then_some(line)
}

/// `fwrite` to standard output.
pub fn fwrite(bytes: &[impl Byte], size: usize, count: usize) -> usize {
    let bytes = &bytes[..size.checked_mul(count).unwrap()];
    unsafe { stdio::fwrite(bytes.as_ptr().cast(), size, count, stdio::stdout) }
}
