//! Runs a query with a callback, through the bindings for sqlite3.h.
use bindings::*;
use core::ffi::{c_char, c_int, c_void, CStr};
use core::ptr::null_mut;

unsafe extern "C" fn row(_: *mut c_void, _: c_int, values: *mut *mut c_char, names: *mut *mut c_char) -> c_int {
    println!("{} = {}", CStr::from_ptr(*names).to_string_lossy(), CStr::from_ptr(*values).to_string_lossy());
    0
}

fn main() {
    let mut db = null_mut();
    unsafe {
        assert_eq!(sqlite3_open(c":memory:".as_ptr(), &mut db), SQLITE_OK);
        let query = c"select 6 * 7 as answer";
        assert_eq!(sqlite3_exec(db, query.as_ptr(), Some(row), null_mut(), null_mut()), SQLITE_OK);
        sqlite3_close(db);
    }
}
