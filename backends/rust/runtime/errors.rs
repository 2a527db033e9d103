pub fn perror(what: &[impl Byte]) {
    extern "C" {
        #[link_name = "perror"]
        fn report(what: *const core::ffi::c_char);
    }
    let text = core::ffi::CStr::from_bytes_until_nul(recast(what));
    unsafe { report(text.unwrap_or_default().as_ptr()) }
}
