#[unsafe(naked)]
unsafe extern "C" fn arm_and_run(body: *mut (), buffer: *mut core::ffi::c_void) -> i32 {
    core::arch::naked_asm!(
        "stp x19, x20, [x1, #0]; stp x21, x22, [x1, #16]",
        "stp x23, x24, [x1, #32]; stp x25, x26, [x1, #48]",
        "stp x27, x28, [x1, #64]; stp x29, x30, [x1, #80]",
        "stp d8, d9, [x1, #96]; stp d10, d11, [x1, #112]",
        "stp d12, d13, [x1, #128]; stp d14, d15, [x1, #144]",
        "mov x2, sp; str x2, [x1, #160]",
        "stp x29, x30, [sp, #-16]!; bl {}; ldp x29, x30, [sp], #16; mov w0, #0; ret",
        sym run_protected,
    )
}

/// Makes the `protect` that armed `buffer` return `value`, or 1 for 0. Nothing is dropped on the way.
#[unsafe(naked)]
pub unsafe extern "C" fn long_jump(buffer: *mut core::ffi::c_void, value: i32) -> ! {
    core::arch::naked_asm!(
        "ldp x19, x20, [x0, #0]; ldp x21, x22, [x0, #16]",
        "ldp x23, x24, [x0, #32]; ldp x25, x26, [x0, #48]",
        "ldp x27, x28, [x0, #64]; ldp x29, x30, [x0, #80]",
        "ldp d8, d9, [x0, #96]; ldp d10, d11, [x0, #112]",
        "ldp d12, d13, [x0, #128]; ldp d14, d15, [x0, #144]",
        "ldr x2, [x0, #160]; mov sp, x2; cmp w1, #0; csinc w0, w1, wzr, ne; ret",
    )
}
