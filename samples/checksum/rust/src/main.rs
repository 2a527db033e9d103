#![no_main] // Rust's own start-up would change how the program takes SIGPIPE
#![allow(non_camel_case_types, non_snake_case, non_upper_case_globals)]
#![allow(arithmetic_overflow, unconditional_panic)] // gcc builds such code

#[cfg(not(all(target_arch = "x86_64", target_pointer_width = "64", target_os = "linux")))]
compile_error!("this code has the C layouts of x86-64 Linux");

mod checksum;
mod crt;
mod libc;

#[no_mangle]
unsafe extern "C" fn main(argc: i32) {
    std::process::exit(unsafe { checksum::main(argc, crt::arguments()) });
}
