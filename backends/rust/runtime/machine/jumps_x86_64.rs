#[unsafe(naked)]
unsafe extern "C" fn arm_and_run(body: *mut (), buffer: *mut core::ffi::c_void) -> i32 {
    core::arch::naked_asm!(
        "mov [rsi], rbx; mov [rsi + 8], rbp; mov [rsi + 16], r12; mov [rsi + 24], r13",
        "mov [rsi + 32], r14; mov [rsi + 40], r15; mov [rsi + 48], rsp",
        "push rax; call {}; pop rax; xor eax, eax; ret",
        sym run_protected,
    )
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
