/// One argument of a variadic function.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct VaArg(u64);

macro_rules! integer_arguments {
    ($($T:ty),*) => {$(
        impl From<$T> for VaArg {
            fn from(value: $T) -> Self {
                Self(value as u64)
            }
        }
    )*};
}
integer_arguments!(i32, u32, i64, u64, isize, usize);

impl From<f64> for VaArg {
    fn from(value: f64) -> Self {
        Self(value.to_bits())
    }
}

impl<T> From<*const T> for VaArg {
    fn from(value: *const T) -> Self {
        Self(value as u64)
    }
}

impl<T> From<*mut T> for VaArg {
    fn from(value: *mut T) -> Self {
        Self(value as u64)
    }
}

/// The arguments that stand for `...`.
#[allow(unused_macros)]
macro_rules! va {
    ($($argument:expr),* $(,)?) => { &[$($crate::crt::VaArg::from($argument)),*] };
}
#[allow(unused_imports)]
pub(crate) use va;

/// C's va_list: how much of the saved registers is used up, and where the other arguments go on.
#[repr(C)]
pub struct VaList {
    integer_offset: u32,
    float_offset: u32,
    overflow: *const u64,
    registers: *const u8,
}

const INTEGERS_END: u32 = 48;
const FLOATS_END: u32 = 176;

pub unsafe fn va_start(list: *mut impl Sized, arguments: &[VaArg]) {
    list.cast::<VaList>().write(VaList {
        integer_offset: INTEGERS_END,
        float_offset: FLOATS_END,
        overflow: arguments.as_ptr().cast(),
        registers: core::ptr::null(),
    })
}

impl VaList {
    unsafe fn next_slot<T>(&mut self) -> T {
        self.overflow = self.overflow.add(1);
        self.overflow.sub(1).cast::<T>().read()
    }
}

/// The next argument, an integer or a pointer.
pub unsafe fn va_arg<T>(list: *mut impl Sized) -> T {
    let list = &mut *list.cast::<VaList>();
    if list.integer_offset >= INTEGERS_END {
        return list.next_slot();
    }
    list.integer_offset += 8;
    list.registers.add(list.integer_offset as usize - 8).cast::<T>().read()
}

/// The next argument, a floating value.
pub unsafe fn va_float<T>(list: *mut impl Sized) -> T {
    let list = &mut *list.cast::<VaList>();
    if list.float_offset >= FLOATS_END {
        return list.next_slot();
    }
    list.float_offset += 16;
    list.registers.add(list.float_offset as usize - 16).cast::<T>().read()
}
