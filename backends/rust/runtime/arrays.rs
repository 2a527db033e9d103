/// The length of an array, without taking a reference to it.
pub const fn len<T, const N: usize>(_array: *const [T; N]) -> usize {
    N
}

/// An array that starts with `first` and goes on with `rest`.
pub const fn padded<T: Copy, const M: usize, const N: usize>(first: [T; M], rest: T) -> [T; N] {
    let mut array = [rest; N];
    array.split_at_mut(M).0.copy_from_slice(&first);
    array
}

/// The size of an object, without taking a reference to it.
pub const fn size_at<T>(_object: *const T) -> usize {
    size_of::<T>()
}
