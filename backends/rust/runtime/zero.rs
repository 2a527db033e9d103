/// A record that has a zero, as C gives to what is not initialised otherwise.
pub trait Zero {
    const ZERO: Self;
}

/// A record whose padding and union members must be zero too.
///
/// # Safety
/// All bits zero must be a value of it, as it is of every type of C.
pub unsafe trait AllBitsZero {}

impl<T: AllBitsZero> Zero for T {
    const ZERO: Self = unsafe { core::mem::zeroed() };
}

pub const fn zeroed<T: Zero>() -> T {
    T::ZERO
}
