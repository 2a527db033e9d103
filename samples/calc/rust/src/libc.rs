use core::ffi::c_char;

use crate::crt;

unsafe extern "C" {
    pub safe fn sin(__x: f64) -> f64;

    pub safe fn sqrt(__x: f64) -> f64;

    pub safe fn floor(__x: f64) -> f64;
}

pub type __jmp_buf = [i64; 8];

#[derive(Clone, Copy)]
#[repr(C)]
pub struct __sigset_t {
    pub __val: [u64; 16],
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct __jmp_buf_tag {
    pub __jmpbuf: __jmp_buf,
    pub __mask_was_saved: i32,
    pub __saved_mask: __sigset_t,
}

unsafe impl crt::AllBitsZero for __jmp_buf_tag {}

pub type jmp_buf = [__jmp_buf_tag; 1];

unsafe extern "C" {
    pub fn strcmp(__s1: *const c_char, __s2: *const c_char) -> i32;

    pub fn strtod(__nptr: *const c_char, __endptr: *mut *mut c_char) -> f64;
}
