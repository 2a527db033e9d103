use core::ffi::c_void;

unsafe extern "C" {
    pub fn memset(__s: *mut c_void, __c: i32, __n: usize) -> *mut c_void;
}
