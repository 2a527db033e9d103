//! Opens the library at run time. A call before that, or of a function that the library lacks, panics.

use core::ffi::{CStr, c_char, c_int, c_void};
use core::fmt;
use core::ptr::null_mut;
use core::sync::atomic::{AtomicPtr, Ordering};

extern "C" {
    fn dlopen(path: *const c_char, flags: c_int) -> *mut c_void;
    fn dlsym(library: *mut c_void, name: *const c_char) -> *mut c_void;
    fn dlerror() -> *const c_char;
}

const RTLD_NOW: c_int = 2;

/// Says why the library, or one of its symbols, is not there.
#[derive(Clone)]
pub struct LoadError {
    text: [u8; 120],
    length: usize,
}

impl LoadError {
    fn new(parts: &[&[u8]]) -> Self {
        let mut error = Self { text: [0; 120], length: 0 };
        let bytes = parts.iter().flat_map(|part| part.iter());
        // Of a long message the end says most.
        let excess = bytes.clone().count().saturating_sub(error.text.len());
        for byte in bytes.skip(excess) {
            error.text[error.length] = *byte;
            error.length += 1;
        }
        error
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.text[..self.length].utf8_chunks().try_for_each(|chunk| f.write_str(chunk.valid()))
    }
}

impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for LoadError {}

static ADDRESSES: [AtomicPtr<c_void>; $COUNT] = [const { AtomicPtr::new(null_mut()) }; $COUNT];

/// Opens the library, such as `c"libz.so.1"`, for good. It may lack some of the symbols.
///
/// # Safety
/// It runs the library's own start-up code, and the library must be the one that the bindings describe.
pub unsafe fn load_library(path: &CStr) -> Result<(), LoadError> {
    let library = dlopen(path.as_ptr(), RTLD_NOW);
    if library.is_null() {
        return Err(LoadError::new(&[CStr::from_ptr(dlerror()).to_bytes()]));
    }
    for (name, address) in SYMBOLS.iter().zip(&ADDRESSES) {
        address.store(dlsym(library, name.as_ptr()), Ordering::Release);
    }
    Ok(())
}

/// Tells whether the function or variable with this name in C can be used.
pub fn require_symbol(name: &str) -> Result<(), LoadError> {
    match SYMBOLS.iter().position(|symbol| symbol.to_bytes() == name.as_bytes()) {
        Some(index) if !ADDRESSES[index].load(Ordering::Acquire).is_null() => Ok(()),
        _ => Err(missing(name.as_bytes())),
    }
}

fn missing(name: &[u8]) -> LoadError {
    LoadError::new(&[b"no library with the symbol ", name, b" is loaded"])
}

pub(crate) fn $ADDRESS(index: c_int) -> *mut c_void {
    let address = ADDRESSES[index as usize].load(Ordering::Acquire);
    assert!(!address.is_null(), "{}", missing(SYMBOLS[index as usize].to_bytes()));
    address
}

static SYMBOLS: [&CStr; $COUNT] = [
$SYMBOLS];
