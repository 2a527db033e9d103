use core::ffi::c_char;

unsafe extern "C" {
    #[allow(clashing_extern_declarations)]
    #[allow(dead_code)]
    fn __assert_fail(
        __assertion: *const c_char,
        __file: *const c_char,
        __line: u32,
        __function: *const c_char,
    );
}
