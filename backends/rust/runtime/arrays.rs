/// The length of an array, without taking a reference to it.
pub const fn len<T, const N: usize>(_array: *const [T; N]) -> usize {
    N
}

/// The size of an object, without taking a reference to it.
pub const fn size_at<T>(_object: *const T) -> usize {
    size_of::<T>()
}
