/// The bytes before the terminator, of which there are at most `limit`.
fn bounded(s: &[impl Byte], limit: usize) -> &[u8] {
    let bytes: &[u8] = recast(&s[..limit.min(s.len())]);
    match core::ffi::CStr::from_bytes_until_nul(bytes) {
        Ok(text) => text.to_bytes(),
        Err(_) => &bytes[..limit],
    }
}

/// The bytes before the terminator.
pub fn content(s: &[impl Byte]) -> &[u8] {
    bounded(s, usize::MAX)
}

pub fn strlen(s: &[impl Byte]) -> usize {
    content(s).len()
}

pub fn strnlen(s: &[impl Byte], limit: usize) -> usize {
    bounded(s, limit).len()
}

pub fn strcmp(a: &[impl Byte], b: &[impl Byte]) -> i32 {
    strncmp(a, b, usize::MAX)
}

pub fn strncmp(a: &[impl Byte], b: &[impl Byte], limit: usize) -> i32 {
    let (a, b): (&[u8], &[u8]) = (recast(a), recast(b));
    let end = (0..limit).find(|&i| a[i] != b[i] || a[i] == 0);
    end.map_or(0, |i| i32::from(a[i]) - i32::from(b[i]))
}

pub fn memcmp(a: &[impl Byte], b: &[impl Byte], count: usize) -> i32 {
    let (a, b): (&[u8], &[u8]) = (recast(a), recast(b));
    let end = (0..count).find(|&i| a[i] != b[i]);
    end.map_or(0, |i| i32::from(a[i]) - i32::from(b[i]))
}

pub fn strcpy(to: &mut [impl Byte], from: &[impl Byte]) {
    copy::<u8>(recast_mut(to), recast(from), strlen(from) + 1);
}

pub fn strncpy(to: &mut [impl Byte], from: &[impl Byte], count: usize) {
    let (to, from): (&mut [u8], _) = (recast_mut(to), bounded(from, count));
    to[..from.len()].copy_from_slice(from);
    to[from.len()..count].fill(0);
}

pub fn strcat(to: &mut [impl Byte], from: &[impl Byte]) {
    strncat(to, from, usize::MAX);
}

pub fn strncat(to: &mut [impl Byte], from: &[impl Byte], limit: usize) {
    let (end, from) = (strlen(to), bounded(from, limit));
    strncpy(&mut to[end..], from, from.len());
    recast_mut::<u8>(to)[end + from.len()] = 0;
}

pub fn strspn(s: &[impl Byte], accepted: &[impl Byte]) -> usize {
    let accepted = content(accepted);
    let bytes = recast::<u8>(s).iter();
    bytes.take_while(|byte| accepted.contains(byte)).count()
}

pub fn strcspn(s: &[impl Byte], rejected: &[impl Byte]) -> usize {
    let rejected = content(rejected);
    let bytes = recast::<u8>(s).iter();
    let kept = bytes.take_while(|byte| **byte != 0 && !rejected.contains(byte));
    kept.count()
}

pub fn strchr<T: Byte>(s: &[T], wanted: i32) -> Option<&[T]> {
    let bytes: &[u8] = recast(s);
    let at = strcspn(s, &[wanted as u8, 0]);
    (bytes[at] == wanted as u8).then_some(&s[at..])
}

pub fn strrchr<T: Byte>(s: &[T], wanted: i32) -> Option<&[T]> {
    let bytes: &[u8] = recast(&s[..=strlen(s)]);
    Some(&s[bytes.iter().rposition(|&byte| byte == wanted as u8)?..])
}

pub fn memchr<T: Byte>(s: &[T], wanted: i32, count: usize) -> Option<&[T]> {
    let bytes: &[u8] = recast(s);
    Some(&s[(0..count).find(|&i| bytes[i] == wanted as u8)?..])
}

pub fn strstr<'a, T: Byte>(s: &'a [T], wanted: &[impl Byte]) -> Option<&'a [T]> {
    let (bytes, wanted) = (content(s), content(wanted));
    Some(&s[(0..=bytes.len()).find(|&i| bytes[i..].starts_with(wanted))?..])
}

pub fn strchr_mut<T: Byte>(s: &mut [T], wanted: i32) -> Option<&mut [T]> {
    let at = s.len() - strchr(s, wanted)?.len();
    Some(&mut s[at..])
}

pub fn strrchr_mut<T: Byte>(s: &mut [T], wanted: i32) -> Option<&mut [T]> {
    let at = s.len() - strrchr(s, wanted)?.len();
    Some(&mut s[at..])
}

pub fn strstr_mut<'a, T: Byte>(s: &'a mut [T], wanted: &[impl Byte]) -> Option<&'a mut [T]> {
    let at = s.len() - strstr(s, wanted)?.len();
    Some(&mut s[at..])
}

pub fn memchr_mut<T: Byte>(s: &mut [T], wanted: i32, count: usize) -> Option<&mut [T]> {
    let at = s.len() - memchr(s, wanted, count)?.len();
    Some(&mut s[at..])
}

/// The text as libc takes it. It stops the program if there is no terminator.
pub fn c_text(s: &[impl Byte]) -> &core::ffi::CStr {
    core::ffi::CStr::from_bytes_until_nul(recast(s)).expect("the text has no terminator")
}

mod numerals {
    use core::ffi::{c_char, c_int, c_long, c_ulong};
    extern "C" {
        pub fn strtol(text: *const c_char, end: *mut *mut c_char, base: c_int) -> c_long;
        pub fn strtoul(text: *const c_char, end: *mut *mut c_char, base: c_int) -> c_ulong;
        pub fn strtod(text: *const c_char, end: *mut *mut c_char) -> f64;
    }
}

pub fn strtol(s: &[impl Byte], base: i32) -> core::ffi::c_long {
    unsafe { numerals::strtol(c_text(s).as_ptr(), core::ptr::null_mut(), base) }
}

pub fn strtoul(s: &[impl Byte], base: i32) -> core::ffi::c_ulong {
    unsafe { numerals::strtoul(c_text(s).as_ptr(), core::ptr::null_mut(), base) }
}

pub fn atof(s: &[impl Byte]) -> f64 {
    unsafe { numerals::strtod(c_text(s).as_ptr(), core::ptr::null_mut()) }
}

pub fn atol(s: &[impl Byte]) -> core::ffi::c_long {
    strtol(s, 10)
}

pub fn atoi(s: &[impl Byte]) -> i32 {
    atol(s) as i32
}
