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
