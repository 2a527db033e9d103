assert!(load_library(c"/no/such/library.so").is_err() && require_symbol("gadget_open").is_err());
load_library(c"LIBRARY").unwrap();
assert!(require_symbol("gadget_open").is_ok() && require_symbol("gadget_absent").is_err() && *count() == 3);
assert!(std::panic::catch_unwind(|| absent(c"".as_ptr())).is_err());
