// A calculator: evaluates each argument, or a few examples if there is none.

use core::ffi::{c_char, c_void};
use core::ptr::null;

use crate::crt::{self, println};
use crate::lexer::{lexer_advance, lexer_start};
use crate::lexer_h::{Lexer, token_kind};
use crate::libc::{floor, jmp_buf, sin, sqrt, strcmp};

const PI: f64 = 3.14159265358979323846;
const FUNCTION_COUNT: usize = 3;

#[derive(Clone, Copy)]
#[repr(C)]
struct function {
    name: &'static [c_char],
    apply: Option<unsafe extern "C" fn(f64) -> f64>,
}

static functions: [function; FUNCTION_COUNT] = [
    function { name: crt::literal(c"sqrt"), apply: Some(sqrt) },
    function { name: crt::literal(c"sin"), apply: Some(sin) },
    function { name: crt::literal(c"floor"), apply: Some(floor) },
];

static mut lexer: Lexer = crt::zeroed();
static mut on_error: jmp_buf = [crt::zeroed(); 1];
static problem: crt::Global<*const c_char> = crt::Global::new(null());

unsafe fn fail(why: *const c_char) {
    problem.set(why);
    unsafe { crt::long_jump((&raw mut on_error[0]).cast(), 1) };
}

/// Consumes the operator, if it comes next.
unsafe fn take(symbol: u8) -> bool {
    if unsafe { ({ lexer.kind }) != token_kind::TOKEN_OPERATOR || lexer.symbol != symbol as c_char }
    {
        return false;
    }
    unsafe { lexer_advance(&raw mut lexer) };
    true
}

unsafe fn factor() -> f64 {
    let mut value: f64 = unsafe { lexer.number };

    match unsafe { lexer.kind } {
        token_kind::TOKEN_NUMBER => {
            unsafe { lexer_advance(&raw mut lexer) };
            return value;
        }
        token_kind::TOKEN_NAME => {
            for function_1 in functions.iter().take(FUNCTION_COUNT) {
                if unsafe { strcmp(&raw mut lexer.name[0], function_1.name.as_ptr()) == 0 } {
                    unsafe { lexer_advance(&raw mut lexer) };
                    return unsafe { function_1.apply.unwrap()(factor()) };
                }
            }
            if unsafe { strcmp(&raw mut lexer.name[0], c"pi".as_ptr()) != 0 } {
                unsafe { fail(c"unknown name".as_ptr()) };
            }
            unsafe { lexer_advance(&raw mut lexer) };
            return PI;
        }
        _ => {}
    }
    if unsafe { take(b'-') } {
        return unsafe { -factor() };
    }
    if unsafe { !take(b'(') } {
        unsafe { fail(c"expected a value".as_ptr()) };
    }
    value = unsafe { sum() };
    if unsafe { !take(b')') } {
        unsafe { fail(c"expected ')'".as_ptr()) };
    }
    value
}

unsafe fn product() -> f64 {
    let mut value: f64 = unsafe { factor() };
    loop {
        if unsafe { take(b'*') } {
            value *= unsafe { factor() };
        } else if unsafe { take(b'/') } {
            value /= unsafe { factor() };
        } else {
            return value;
        }
    }
}

unsafe fn sum() -> f64 {
    let mut value: f64 = unsafe { product() };
    loop {
        if unsafe { take(b'+') } {
            value += unsafe { product() };
        } else if unsafe { take(b'-') } {
            value -= unsafe { product() };
        } else {
            return value;
        }
    }
}

unsafe fn evaluate(text: *const c_char) {
    let mut jumped: i32;
    let jump_buffer: *mut c_void = unsafe { (&raw mut on_error[0]).cast() };
    jumped = 0;
    loop {
        unsafe {
            jumped = crt::protect(jump_buffer, &mut || {
                if jumped == 0 {
                    lexer_start(&raw mut lexer, text);
                    let value: f64 = sum();
                    if ({ lexer.kind }) != token_kind::TOKEN_END {
                        fail(c"text after the expression".as_ptr());
                    }
                    println!("{} = {}", crt::text_at(text), crt::formatted("%g", value));
                } else {
                    println!("{}: {}", crt::text_at(text), crt::text_at(problem.get()));
                }
            });
        }
        if jumped == 0 {
            break;
        }
    }
}

pub unsafe fn main(argc: i32, argv: *mut *mut c_char) -> i32 {
    for i in 1..argc {
        unsafe { evaluate(*argv.offset(i as isize)) };
    }
    if argc == 1 {
        unsafe {
            evaluate(c"1 + 2 * (3 - 0.5)".as_ptr());
            evaluate(c"sqrt 2 * sin(pi / 4)".as_ptr());
            evaluate(c"2 * (3 + ".as_ptr());
        }
    }
    0
}
