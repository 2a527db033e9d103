// Splits an arithmetic expression into tokens.

use core::ffi::c_char;

use crate::crt;

pub const MAX_NAME: usize = 16; // longest name, with its terminator

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u32)]
pub enum token_kind {
    TOKEN_END,
    TOKEN_NUMBER,
    TOKEN_NAME,
    TOKEN_OPERATOR, // any other single character
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Lexer {
    pub next: *const c_char, // the text not yet read
    pub kind: token_kind,
    pub number: f64,
    pub name: [c_char; MAX_NAME],
    pub symbol: c_char,
}

unsafe impl crt::AllBitsZero for Lexer {}
