/// The address in a function pointer.
pub const fn address<F: Copy>(function: Option<F>) -> *mut core::ffi::c_void {
    unsafe { core::mem::transmute_copy(&function) }
}

/// Keeps the calling function from sharing its address with one that has the same code.
#[inline(always)]
pub fn keep_distinct(name: &'static str) {
    core::hint::black_box(name.as_ptr());
}
