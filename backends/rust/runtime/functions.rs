/// The address in a function pointer.
macro_rules! c_address {
    ($function:expr) => {
        match $function {
            Some(function) => function as *mut core::ffi::c_void,
            None => core::ptr::null_mut(),
        }
    };
}
pub(crate) use c_address as address;

/// Keeps the calling function from sharing its address with one that has the same code.
#[inline(always)]
pub fn keep_distinct(name: &'static str) {
    core::hint::black_box(name.as_ptr());
}
