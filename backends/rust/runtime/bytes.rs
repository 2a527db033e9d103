/// A type of one byte that may hold any value.
///
/// # Safety
/// Only such a type may implement it.
pub unsafe trait Byte: Copy {}
unsafe impl Byte for u8 {}
unsafe impl Byte for i8 {}

/// An array of characters that starts with `text` and is zero after that.
pub const fn chars<T: Byte, const N: usize>(text: &[u8]) -> [T; N] {
    let mut array = [0u8; N];
    array.split_at_mut(text.len()).0.copy_from_slice(text);
    unsafe { core::mem::transmute_copy(&array) }
}
