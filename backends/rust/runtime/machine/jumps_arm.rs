#[unsafe(naked)]
unsafe extern "C" fn arm_and_run(body: *mut (), buffer: *mut core::ffi::c_void) -> i32 {
    core::arch::naked_asm!(
        ".fpu vfpv3-d16",
        "mov r2, sp; stmia r1!, {{r2, r4-r11, lr}}; vstmia r1, {{d8-d15}}",
        "push {{r4, lr}}; bl {}; mov r0, #0; pop {{r4, pc}}",
        sym run_protected,
    )
}

/// Makes the `protect` that armed `buffer` return `value`, or 1 for 0. Nothing is dropped on the way.
#[unsafe(naked)]
pub unsafe extern "C" fn long_jump(buffer: *mut core::ffi::c_void, value: i32) -> ! {
    core::arch::naked_asm!(
        ".fpu vfpv3-d16",
        "ldmia r0!, {{r2, r4-r11, lr}}; vldmia r0, {{d8-d15}}; mov sp, r2",
        "movs r0, r1; it eq; moveq r0, #1; bx lr",
    )
}
