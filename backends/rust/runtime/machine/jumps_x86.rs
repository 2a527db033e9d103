#[unsafe(naked)]
unsafe extern "C" fn arm_and_run(body: *mut (), buffer: *mut core::ffi::c_void) -> i32 {
    core::arch::naked_asm!(
        "mov eax, [esp + 8]; mov [eax], ebx; mov [eax + 4], ebp; mov [eax + 8], esi",
        "mov [eax + 12], edi; mov [eax + 16], esp",
        "sub esp, 8; push dword ptr [esp + 12]; call {}; add esp, 12; xor eax, eax; ret",
        sym run_protected,
    )
}

/// Makes the `protect` that armed `buffer` return `value`, or 1 for 0. Nothing is dropped on the way.
#[unsafe(naked)]
pub unsafe extern "C" fn long_jump(buffer: *mut core::ffi::c_void, value: i32) -> ! {
    core::arch::naked_asm!(
        "mov ecx, [esp + 4]; mov eax, [esp + 8]; mov ebx, [ecx]; mov ebp, [ecx + 4]",
        "mov esi, [ecx + 8]; mov edi, [ecx + 12]; mov esp, [ecx + 16]",
        "cmp eax, 1; adc eax, 0; ret",
    )
}
