//! What C has and Rust lacks.

/// Runs `body` with `buffer` armed, as after setjmp. It gives 0, or the value of a long jump.
pub unsafe fn protect(buffer: *mut core::ffi::c_void, mut body: &mut dyn FnMut()) -> i32 {
    unsafe extern "C" fn run(body: *mut ()) {
        (*body.cast::<&mut dyn FnMut()>())()
    }

    #[unsafe(naked)]
    unsafe extern "C" fn arm_and_run(body: *mut (), buffer: *mut core::ffi::c_void) -> i32 {
        core::arch::naked_asm!(
            "mov [rsi], rbx; mov [rsi + 8], rbp; mov [rsi + 16], r12; mov [rsi + 24], r13",
            "mov [rsi + 32], r14; mov [rsi + 40], r15; mov [rsi + 48], rsp",
            "push rax; call {}; pop rax; xor eax, eax; ret",
            sym run,
        )
    }

    arm_and_run((&raw mut body).cast(), buffer)
}

/// Makes the `protect` that armed `buffer` return `value`, or 1 for 0. Nothing is dropped on the way.
#[unsafe(naked)]
pub unsafe extern "C" fn long_jump(buffer: *mut core::ffi::c_void, value: i32) -> ! {
    core::arch::naked_asm!(
        "mov rbx, [rdi]; mov rbp, [rdi + 8]; mov r12, [rdi + 16]; mov r13, [rdi + 24]",
        "mov r14, [rdi + 32]; mov r15, [rdi + 40]; mov rsp, [rdi + 48]",
        "mov eax, esi; cmp eax, 1; adc eax, 0; ret",
    )
}

/// The value with all bits zero, which every C type has.
pub const fn zeroed<T: Copy>() -> T {
    unsafe { core::mem::zeroed() }
}

/// An array that starts with `first` and is zero after that.
pub const fn padded<T: Copy, const M: usize, const N: usize>(first: [T; M]) -> [T; N] {
    let mut array: [T; N] = zeroed();
    array.split_at_mut(M).0.copy_from_slice(&first);
    array
}

/// An array of characters that starts with `text` and is zero after that.
pub const fn chars<T: Copy, const N: usize>(text: &[u8]) -> [T; N] {
    let mut array: [u8; N] = zeroed();
    array.split_at_mut(text.len()).0.copy_from_slice(text);
    unsafe { core::mem::transmute_copy(&array) }
}
