/// The program's arguments, each with its terminator, and then None.
pub fn optional_arguments() -> &'static [Option<&'static [core::ffi::c_char]>] {
    use std::os::unix::ffi::OsStringExt;
    let terminated = |argument: std::ffi::OsString| {
        let bytes = [argument.into_vec(), vec![0]].concat();
        Some(recast(bytes.leak()))
    };
    let all = std::env::args_os().map(terminated).chain([None]);
    all.collect::<Vec<_>>().leak()
}

/// The same, where nothing looks for the end.
pub fn arguments() -> &'static [&'static [core::ffi::c_char]] {
    let all = optional_arguments().iter().map(|a| a.unwrap_or_default());
    all.collect::<Vec<_>>().leak()
}
