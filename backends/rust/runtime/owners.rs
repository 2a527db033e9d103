/// `malloc` of one object, where the program handles its failure.
pub fn try_box<T>(value: T) -> Option<Box<T>> {
    let mut one = Vec::new();
    one.try_reserve_exact(1).ok()?;
    one.push(value);
    let one = Box::into_raw(one.into_boxed_slice());
    Some(unsafe { Box::from_raw(one.cast()) })
}

/// `malloc` of an array. A `Vec` without capacity stands for null.
pub fn allocate<T>(count: usize, zero: fn() -> T) -> Vec<T> {
    reallocate(&mut Vec::new(), count, zero)
}

/// `realloc`, which leaves `old` alone if it fails.
pub fn reallocate<T>(old: &mut Vec<T>, count: usize, zero: fn() -> T) -> Vec<T> {
    if count == 0 && old.capacity() != 0 {
        *old = Vec::new();
        return Vec::new();
    }
    let more = count.max(1).saturating_sub(old.len());
    if old.try_reserve_exact(more).is_err() {
        return Vec::new();
    }
    old.resize_with(count, zero);
    core::mem::take(old)
}

/// A type of number.
///
/// # Safety
/// It must have a size, and zero bits must be one of its values.
pub unsafe trait Number {}

macro_rules! numbers {
    ($($t:ty)*) => { $(unsafe impl Number for $t {})* };
}
numbers!(bool i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64);

/// `calloc` of numbers, which touches no page before the program does.
pub fn zeros<T: Number>(count: usize) -> Vec<T> {
    let Ok(layout) = std::alloc::Layout::array::<T>(count.max(1)) else {
        return Vec::new();
    };
    let first = unsafe { std::alloc::alloc_zeroed(layout) };
    if first.is_null() {
        return Vec::new();
    }
    unsafe { Vec::from_raw_parts(first.cast(), count, count.max(1)) }
}

/// The elements, unless the `Vec` stands for null.
pub fn non_null<T>(items: &Vec<T>) -> Option<&[T]> {
    (items.capacity() != 0).then_some(items)
}

pub fn non_null_mut<T>(items: &mut Vec<T>) -> Option<&mut [T]> {
    (items.capacity() != 0).then_some(items)
}

/// Drops what `first` leads to without recursion, however long the list or deep the tree.
pub fn dismantle<T>(first: &mut T, take_children: fn(&mut T, &mut Vec<Box<T>>)) {
    let mut rest = Vec::new();
    take_children(first, &mut rest);
    while let Some(mut node) = rest.pop() {
        take_children(&mut node, &mut rest);
    }
}

/// What an allocation gives.
pub trait Allocation {
    type Whole;
    fn succeeded(self) -> Option<Self::Whole>;
}

impl<T> Allocation for Option<Box<T>> {
    type Whole = Box<T>;
    fn succeeded(self) -> Self {
        self
    }
}

impl<T> Allocation for Vec<T> {
    type Whole = Self;
    fn succeeded(self) -> Option<Self> {
        (self.capacity() != 0).then_some(self)
    }
}

/// Calls `failed`, which ends the program, if there was no memory.
pub fn checked<A: Allocation, Never>(made: A, failed: impl FnOnce() -> Never) -> A::Whole {
    made.succeeded().unwrap_or_else(|| {
        failed();
        unreachable!()
    })
}
