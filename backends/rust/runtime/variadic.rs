/// One argument of a variadic function.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct VaArg(usize);

macro_rules! integer_arguments {
    ($($T:ty),*) => {$(
        impl From<$T> for VaArg {
            fn from(value: $T) -> Self {
                Self(value as usize)
            }
        }
    )*};
}
integer_arguments!(i32, u32, isize, usize);
#[cfg(target_pointer_width = "64")]
integer_arguments!(i64, u64);

#[cfg(target_pointer_width = "64")]
impl From<f64> for VaArg {
    fn from(value: f64) -> Self {
        Self(value.to_bits() as usize)
    }
}

impl<T> From<*const T> for VaArg {
    fn from(value: *const T) -> Self {
        Self(value as usize)
    }
}

impl<T> From<*mut T> for VaArg {
    fn from(value: *mut T) -> Self {
        Self(value as usize)
    }
}

/// The arguments that stand for `...`.
#[allow(unused_macros)]
macro_rules! va {
    ($($argument:expr),* $(,)?) => { &[$($crate::crt::VaArg::from($argument)),*] };
}
#[allow(unused_imports)]
pub(crate) use va;
