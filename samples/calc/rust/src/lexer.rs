use core::ffi::c_char;
use core::ptr::null_mut;

use crate::lexer_h::{Lexer, MAX_NAME, token_kind};
use crate::libc::strtod;

#[inline]
const fn IS_DIGIT(c: c_char) -> bool {
    (c as u8).is_ascii_digit()
}

#[inline]
const fn IS_LETTER(c: c_char) -> bool {
    (c as u8).is_ascii_lowercase()
}

pub unsafe fn lexer_start(lexer: *mut Lexer, text: *const c_char) {
    unsafe {
        (*lexer).next = text;
        lexer_advance(lexer);
    }
}

/// Reads one token. A name that is too long is cut short.
pub unsafe fn lexer_advance(lexer: *mut Lexer) {
    let lexer = unsafe { &mut *lexer };
    let mut p: *const c_char = lexer.next;

    while unsafe { *p == b' ' as c_char } {
        p = unsafe { p.add(1) };
    }
    if unsafe { *p == 0 } {
        lexer.kind = token_kind::TOKEN_END;
    } else if IS_DIGIT(unsafe { *p }) {
        let mut end: *mut c_char = null_mut();
        lexer.kind = token_kind::TOKEN_NUMBER;
        lexer.number = unsafe { strtod(p, &raw mut end) };
        p = end;
    } else if IS_LETTER(unsafe { *p }) {
        let mut length: usize = 0;
        while IS_LETTER(unsafe { *p }) {
            if length < MAX_NAME - 1 {
                lexer.name[length] = unsafe { *p };
                length += 1;
            }
            p = unsafe { p.add(1) };
        }
        lexer.name[length] = 0;
        lexer.kind = token_kind::TOKEN_NAME;
    } else {
        lexer.kind = token_kind::TOKEN_OPERATOR;
        unsafe {
            lexer.symbol = *p;
            p = p.add(1);
        }
    }
    lexer.next = p;
}
