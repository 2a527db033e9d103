/// Joins C strings while compiling, as C does with adjacent literals.
macro_rules! join {
    ($($piece:expr),+) => {
        const {
            $crate::crt::terminated(
                const { &$crate::crt::joined::<{ $($piece.count_bytes() +)+ 1 }>(&[$($piece),+]) },
            )
        }
    };
}
pub(crate) use join;

/// The bytes of the pieces, and then zeros.
pub const fn joined<const SIZE: usize>(mut pieces: &[&core::ffi::CStr]) -> [u8; SIZE] {
    let mut bytes = [0; SIZE];
    let mut end = 0;
    while let [piece, rest @ ..] = pieces {
        let mut text = piece.to_bytes();
        while let [byte, more @ ..] = text {
            bytes[end] = *byte;
            (end, text) = (end + 1, more);
        }
        pieces = rest;
    }
    bytes
}

pub const fn terminated(bytes: &[u8]) -> &core::ffi::CStr {
    match core::ffi::CStr::from_bytes_with_nul(bytes) {
        Ok(text) => text,
        Err(_) => unreachable!(),
    }
}
