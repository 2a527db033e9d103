/// Where `strchr` finds the character, or else where the terminator is.
pub fn find_char(s: &[impl Byte], wanted: i32) -> usize {
    strcspn(s, &[wanted as u8, 0])
}

/// The same for `strrchr`.
pub fn find_last_char(s: &[impl Byte], wanted: i32) -> usize {
    strrchr(s, wanted).map_or_else(|| strlen(s), |rest| s.len() - rest.len())
}

/// The same for `strstr`.
pub fn find_text(s: &[impl Byte], wanted: &[impl Byte]) -> usize {
    strstr(s, wanted).map_or_else(|| strlen(s), |rest| s.len() - rest.len())
}

/// `strtok`, which goes on at `rest`. It gives where the token starts; the last one is empty.
pub fn next_token(s: &mut [impl Byte], rest: &mut usize, delimiters: &[impl Byte]) -> usize {
    let start = *rest + strspn(&s[*rest..], delimiters);
    *rest = start + strcspn(&s[start..], delimiters);
    let bytes: &mut [u8] = recast_mut(s);
    if bytes[*rest] != 0 {
        bytes[*rest] = 0;
        *rest += 1;
    }
    start
}

/// How many characters `strtol` reads.
pub fn strtol_length(s: &[impl Byte], base: i32) -> usize {
    let start = c_text(s).as_ptr();
    let mut end = start.cast_mut();
    unsafe { numerals::strtol(start, &mut end, base) };
    end.addr() - start.addr()
}

pub fn strtoul_length(s: &[impl Byte], base: i32) -> usize {
    let start = c_text(s).as_ptr();
    let mut end = start.cast_mut();
    unsafe { numerals::strtoul(start, &mut end, base) };
    end.addr() - start.addr()
}

pub fn strtod_length(s: &[impl Byte]) -> usize {
    let start = c_text(s).as_ptr();
    let mut end = start.cast_mut();
    unsafe { numerals::strtod(start, &mut end) };
    end.addr() - start.addr()
}
