use core::sync::atomic::{self, Ordering::SeqCst};

/// Evaluates an expression with `$cell` as the atomic integer that is as large as `$T`.
macro_rules! atomically {
    ($object:ident: $T:ty, $cell:ident => $operation:expr) => {
        match size_of::<$T>() {
            1 => atomically!($object as AtomicU8, $cell => $operation),
            2 => atomically!($object as AtomicU16, $cell => $operation),
            4 => atomically!($object as AtomicU32, $cell => $operation),
            _ => atomically!($object as AtomicU64, $cell => $operation),
        }
    };
    ($object:ident as $Atomic:ident, $cell:ident => $operation:expr) => {{
        let $cell = atomic::$Atomic::from_ptr($object.cast());
        $operation
    }};
}

unsafe fn bits<From, To>(value: From) -> To {
    unsafe { core::mem::transmute_copy(&value) }
}

pub unsafe fn atomic_load<T: Copy>(object: *mut T) -> T {
    unsafe { atomically!(object: T, cell => bits(cell.load(SeqCst))) }
}

pub unsafe fn atomic_store<T: Copy>(object: *mut T, value: T) {
    unsafe { atomically!(object: T, cell => cell.store(bits(value), SeqCst)) }
}

/// Stores `value` if `*object` equals `*expected`. If not, `*expected` gets the value found.
pub unsafe fn atomic_compare_exchange<T: Copy>(object: *mut T, expected: *mut T, value: T) -> bool {
    unsafe {
        atomically!(object: T, cell => {
            let result = cell.compare_exchange(bits(*expected), bits(value), SeqCst, SeqCst);
            result.map_err(|found| *expected = bits(found)).is_ok()
        })
    }
}

macro_rules! read_and_modify {
    ($($name:ident: $method:ident),*) => {$(
        pub unsafe fn $name<T: Copy>(object: *mut T, value: T) -> T {
            unsafe { atomically!(object: T, cell => bits(cell.$method(bits(value), SeqCst))) }
        }
    )*};
}
read_and_modify!(atomic_swap: swap, fetch_add: fetch_add, fetch_sub: fetch_sub);
read_and_modify!(fetch_and: fetch_and, fetch_or: fetch_or, fetch_xor: fetch_xor);

pub fn fence() {
    atomic::fence(SeqCst)
}

/// Keeps the compiler from moving memory accesses past this point.
pub fn barrier() {
    atomic::compiler_fence(SeqCst)
}
