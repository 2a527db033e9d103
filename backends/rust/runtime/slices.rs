/// The same bytes, with the other sign.
pub const fn recast<To: Byte>(from: &[impl Byte]) -> &[To] {
    unsafe { core::slice::from_raw_parts(from.as_ptr().cast(), from.len()) }
}

pub fn recast_mut<To: Byte>(from: &mut [impl Byte]) -> &mut [To] {
    unsafe { core::slice::from_raw_parts_mut(from.as_mut_ptr().cast(), from.len()) }
}

/// The characters of a literal, with its terminator.
pub const fn literal(text: &core::ffi::CStr) -> &[core::ffi::c_char] {
    recast(text.to_bytes_with_nul())
}

/// `items + count`, where that may lie past the end and is then never used.
pub fn skip<T>(items: &[T], count: usize) -> &[T] {
    items.get(count..).unwrap_or_default()
}

pub fn skip_mut<T>(items: &mut [T], count: usize) -> &mut [T] {
    items.get_mut(count..).unwrap_or_default()
}

/// The pointer that C would hold.
pub fn pointer<T: ?Sized, Item>(to: Option<&T>) -> *const Item {
    to.map_or(core::ptr::null(), |to| core::ptr::from_ref(to).cast())
}

pub fn pointer_mut<T: ?Sized, Item>(to: Option<&mut T>) -> *mut Item {
    to.map_or(core::ptr::null_mut(), |to| core::ptr::from_mut(to).cast())
}

/// `to - from`, in elements.
pub fn distance<T>(to: *const T, from: *const T) -> isize {
    to.addr().wrapping_sub(from.addr()) as isize / size_of::<T>() as isize
}

/// `memcpy`, counted in elements.
pub fn copy<T: Copy>(to: &mut [T], from: &[T], count: usize) {
    to[..count].copy_from_slice(&from[..count]);
}

/// `memmove` inside one array, counted in elements.
pub fn shift<T: Copy>(items: &mut [T], to: usize, from: usize, count: usize) {
    if count > 0 {
        items.copy_within(from..from + count, to);
    }
}

/// `memset`, counted in elements.
pub fn fill<T: Copy>(to: &mut [T], value: T, count: usize) {
    to[..count].fill(value);
}

/// `memset` to zero, of elements that are no bytes.
pub fn wipe<T>(to: &mut [T], count: usize, zero: fn() -> T) {
    to[..count].fill_with(zero);
}

pub fn first<T>(items: &[T]) -> &T {
    &items[0]
}

pub fn first_mut<T>(items: &mut [T]) -> &mut T {
    &mut items[0]
}

pub fn shared<T: ?Sized>(to: Option<&mut T>) -> Option<&T> {
    to.map(|to| &*to)
}

/// # Safety
/// Unless `start` is null, `count` elements must lie there, which nothing writes while the slice is in use.
pub unsafe fn slice_at<'a, T>(start: *const T, count: isize) -> Option<&'a [T]> {
    (!start.is_null()).then(|| unsafe { core::slice::from_raw_parts(start, count.max(0) as usize) })
}

/// # Safety
/// As for `slice_at`, and nothing else may read them either.
pub unsafe fn slice_at_mut<'a, T>(start: *mut T, count: isize) -> Option<&'a mut [T]> {
    (!start.is_null()).then(|| unsafe { core::slice::from_raw_parts_mut(start, count.max(0) as usize) })
}

/// # Safety
/// As for `slice_at`, with a terminator in the place of the count.
pub unsafe fn terminated_at<'a, T: Byte>(start: *const T) -> Option<&'a [T]> {
    let text = (!start.is_null()).then(|| unsafe { core::ffi::CStr::from_ptr(start.cast()) })?;
    Some(recast(text.to_bytes_with_nul()))
}

/// # Safety
/// As for `slice_at_mut`, with a terminator in the place of the count.
pub unsafe fn terminated_at_mut<'a, T: Byte>(start: *mut T) -> Option<&'a mut [T]> {
    let text = unsafe { terminated_at(start) };
    let count = text?.len() as isize;
    unsafe { slice_at_mut(start, count) }
}
