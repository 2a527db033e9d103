/// A scalar that any function may read and write. Each access is atomic, and orders nothing else.
#[repr(C, align(8))]
pub struct Global<T>(core::cell::UnsafeCell<T>);

/// A type that is loaded and stored in one step.
///
/// # Safety
/// It must have 1, 2, 4 or 8 bytes and no padding, and own nothing.
pub unsafe trait Scalar: Copy {}

macro_rules! scalars {
    ($($t:ty)*) => { $(unsafe impl Scalar for $t {})* };
}
scalars!(bool i8 i16 i32 i64 isize u8 u16 u32 u64 usize f32 f64);
unsafe impl<T> Scalar for *const T {}
unsafe impl<T> Scalar for *mut T {}
unsafe impl<T: Scalar> Sync for Global<T> {}

macro_rules! as_atomic {
    ($cell:expr, |$atomic:ident| $access:expr) => {
        as_atomic!($cell, $atomic, $access, AtomicPtr<u8> AtomicU8 AtomicU16 AtomicU32 AtomicU64)
    };
    ($cell:expr, $atomic:ident, $access:expr, $($kind:ident $(<$to:ty>)?)*) => {
        $(if size_of::<T>() == size_of::<core::sync::atomic::$kind $(<$to>)?>() {
            let $atomic = core::sync::atomic::$kind $(::<$to>)?::from_ptr($cell.get().cast());
            $access
        } else)* {
            unreachable!()
        }
    };
}

impl<T: Scalar> Global<T> {
    pub const fn new(value: T) -> Self {
        Self(core::cell::UnsafeCell::new(value))
    }

    #[inline]
    pub fn get(&self) -> T {
        use core::{mem::transmute_copy, sync::atomic::Ordering::Relaxed};
        unsafe { as_atomic!(self.0, |atomic| transmute_copy(&atomic.load(Relaxed))) }
    }

    #[inline]
    pub fn set(&self, value: T) {
        use core::{mem::transmute_copy, sync::atomic::Ordering::Relaxed};
        unsafe { as_atomic!(self.0, |atomic| atomic.store(transmute_copy(&value), Relaxed)) }
    }
}
