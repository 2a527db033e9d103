/// Runs `body` with `buffer` armed, as after setjmp. It gives 0, or the value of a long jump.
pub unsafe fn protect(buffer: *mut core::ffi::c_void, mut body: &mut dyn FnMut()) -> i32 {
    unsafe { arm_and_run((&raw mut body).cast(), buffer) }
}

unsafe extern "C" fn run_protected(body: *mut ()) {
    let body = body.cast::<&mut dyn FnMut()>();
    unsafe { (*body)() }
}
