/// Defines a variadic symbol for C to call. The body gets a va_list that holds all the arguments.
macro_rules! variadic_entry {
    ($symbol:literal, fn($list:ident) $(-> $result:ty)? $body:block) => {
        const _: () = {
            unsafe extern "C" fn __enter($list: *mut $crate::crt::VaList) $(-> $result)? $body

            #[export_name = $symbol]
            #[unsafe(naked)]
            unsafe extern "C" fn __stub() {
                core::arch::naked_asm!(
                    // 176 bytes for the registers, then the va_list.
                    "sub rsp, 200",
                    "mov [rsp], rdi; mov [rsp + 8], rsi; mov [rsp + 16], rdx",
                    "mov [rsp + 24], rcx; mov [rsp + 32], r8; mov [rsp + 40], r9",
                    "movaps [rsp + 48], xmm0; movaps [rsp + 64], xmm1; movaps [rsp + 80], xmm2",
                    "movaps [rsp + 96], xmm3; movaps [rsp + 112], xmm4; movaps [rsp + 128], xmm5",
                    "movaps [rsp + 144], xmm6; movaps [rsp + 160], xmm7",
                    "lea rdi, [rsp + 176]; lea rax, [rsp + 208]",
                    "mov dword ptr [rdi], 0; mov dword ptr [rdi + 4], 48",
                    "mov [rdi + 8], rax; mov [rdi + 16], rsp",
                    "call {}; add rsp, 200; ret",
                    sym __enter,
                )
            }
        };
    };
}
pub(crate) use variadic_entry;
