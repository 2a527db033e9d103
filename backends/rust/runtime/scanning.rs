/// A call of `scanf` or `sscanf`, which is given its fields one by one. A field that its conversion does not fit stops
/// the program.
pub struct Scan<'a> {
    source: Option<&'a core::ffi::CStr>,
    unread: &'a [u8],
    format: Vec<u8>,
    fields: Vec<*mut core::ffi::c_void>,
}

/// A type of number that any bits are a value of.
///
/// # Safety
/// Only such a type may implement it.
pub unsafe trait Scanned {}

macro_rules! scanned {
    ($($t:ty)*) => { $(unsafe impl Scanned for $t {})* };
}
scanned!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize f32 f64);

pub fn scanf(format: &[impl Byte]) -> Scan<'_> {
    Scan { source: None, unread: content(format), format: Vec::new(), fields: Vec::new() }
}

pub fn sscanf<'a>(source: &'a [impl Byte], format: &'a [impl Byte]) -> Scan<'a> {
    let mut scan = scanf(format);
    scan.source = Some(c_text(source));
    scan
}

impl<'a> Scan<'a> {
    fn take(&mut self, count: usize) -> &'a [u8] {
        let (taken, rest) = self.unread.split_at(count);
        self.unread = rest;
        taken
    }

    fn take_any(&mut self, wanted: &[u8]) -> &'a [u8] {
        let run = self.unread.iter().take_while(|byte| wanted.contains(byte));
        self.take(run.count())
    }

    /// Takes a conversion, from after its width.
    fn take_kind(&mut self) -> &'a [u8] {
        let rest = self.unread;
        let mut length = self.take_any(b"hlz").len() + 1;
        let letter = self.take(1)[0];
        core::assert!(b"%[cdefgnosux".contains(&letter));
        if letter == b'[' {
            let first = 1 + usize::from(self.unread[0] == b'^');
            let end = self.unread[first..].iter().position(|&byte| byte == b']');
            length += self.take(first + end.unwrap() + 1).len();
        }
        &rest[..length]
    }

    /// Copies the format as far as a conversion that stores, and gives its width and its kind.
    fn next_conversion(&mut self) -> Option<(&'a [u8], &'a [u8])> {
        while !self.unread.is_empty() {
            let byte = self.take(1)[0];
            self.format.push(byte);
            if byte != b'%' {
                continue;
            }
            let star = self.take_any(b"*");
            let (width, kind) = (self.take_any(b"0123456789"), self.take_kind());
            if star.is_empty() && kind != b"%" {
                return Some((width, kind));
            }
            self.format.extend([star, width, kind].concat());
        }
        None
    }

    pub fn number<T: Scanned>(mut self, to: &'a mut T) -> Self {
        let (width, kind) = self.next_conversion().unwrap();
        let (letter, prefix) = kind.split_last().unwrap();
        let is_whole = b"dnoux".contains(letter);
        let size = match prefix {
            b"" if *letter == b'c' && width.is_empty() => 1,
            b"" if is_whole || b"efg".contains(letter) => 4,
            b"l" if b"efg".contains(letter) => 8,
            b"hh" if is_whole => 1,
            b"h" if is_whole => 2,
            b"l" | b"z" if is_whole => size_of::<usize>(),
            b"ll" if is_whole => 8,
            _ => 0,
        };
        assert_eq!(size, size_of::<T>());
        self.format.extend([width, kind].concat());
        self.fields.push(core::ptr::from_mut(to).cast());
        self
    }

    /// Reads no more than fits.
    pub fn text(mut self, to: &'a mut [impl Byte]) -> Self {
        let (width, kind) = self.next_conversion().unwrap();
        core::assert!(b"s[".contains(&kind[0]) && to.len() > 1);
        let room = to.len().min(1 << 30) - 1;
        let given = String::from_utf8_lossy(width).parse().unwrap_or(room);
        self.format.extend(given.clamp(1, room).to_string().bytes());
        self.format.extend(kind);
        self.fields.push(to.as_mut_ptr().cast());
        self
    }

    /// Gives the number of fields that were read, or -1.
    pub fn run(mut self) -> i32 {
        use core::ffi::c_char;
        extern "C" {
            #[link_name = "scanf"]
            fn input(format: *const c_char, ...) -> i32;
            #[link_name = "sscanf"]
            fn string(source: *const c_char, format: *const c_char, ...) -> i32;
        }
        core::assert!(self.next_conversion().is_none() && self.fields.len() <= 8);
        self.format.push(0);
        self.fields.resize(8, core::ptr::null_mut());
        let (f, to) = (self.format.as_ptr().cast(), &self.fields);
        let (a, b, c, d, e, g, h, i) = (to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7]);
        match self.source {
            Some(source) => unsafe { string(source.as_ptr(), f, a, b, c, d, e, g, h, i) },
            None => unsafe { input(f, a, b, c, d, e, g, h, i) },
        }
    }
}
