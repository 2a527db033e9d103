#![no_main] // Rust's own start-up would change how the program takes SIGPIPE
#![allow(non_camel_case_types, non_snake_case, non_upper_case_globals)]
#![allow(arithmetic_overflow, unconditional_panic)] // gcc builds such code

mod crt;
mod libc;
mod life;

#[no_mangle]
unsafe extern "C" fn main() {
    std::process::exit(life::main());
}
