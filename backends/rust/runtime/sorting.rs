/// `qsort`, which is libc's own, so that equal items end up as they do in C.
pub fn qsort<T, F: FnMut(&T, &T) -> i32>(items: &mut [T], count: usize, mut compare: F) {
    use core::ffi::c_void;
    type Compare = unsafe extern "C" fn(*const c_void, *const c_void, *mut c_void) -> i32;
    extern "C" {
        fn qsort_r(first: *mut c_void, count: usize, size: usize, by: Compare, with: *mut c_void);
    }
    unsafe extern "C" fn by<T, F: FnMut(&T, &T) -> i32>(
        a: *const c_void,
        b: *const c_void,
        compare: *mut c_void,
    ) -> i32 {
        unsafe { (*compare.cast::<F>())(&*a.cast(), &*b.cast()) }
    }
    let (first, with) = (items[..count].as_mut_ptr().cast(), (&raw mut compare).cast());
    unsafe { qsort_r(first, count, size_of::<T>(), by::<T, F>, with) }
}
