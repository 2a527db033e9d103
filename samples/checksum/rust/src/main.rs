#![no_main] // Rust's own start-up would change how the program takes SIGPIPE
#![allow(non_camel_case_types, non_snake_case, non_upper_case_globals)]
#![allow(arithmetic_overflow, unconditional_panic)] // gcc builds such code

mod checksum;
mod crt;
mod libc;

#[no_mangle]
unsafe extern "C" fn main(argc: i32, argv: *mut *mut i8) {
    std::process::exit(checksum::main(argc, argv));
}
