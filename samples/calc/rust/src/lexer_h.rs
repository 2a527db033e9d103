// Splits an arithmetic expression into tokens.

use core::ffi::c_char;

use crate::crt;

pub const MAX_NAME: i32 = 16; // longest name, with its terminator

pub type token_kind = u32;
pub const TOKEN_END: token_kind = 0;
pub const TOKEN_NUMBER: token_kind = 1;
pub const TOKEN_NAME: token_kind = 2;
pub const TOKEN_OPERATOR: token_kind = 3; // any other single character

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Lexer {
    pub next: *const c_char, // the text not yet read
    pub kind: token_kind,
    pub number: f64,
    pub name: [c_char; MAX_NAME as usize],
    pub symbol: c_char,
}

unsafe impl crt::AllBitsZero for Lexer {}
