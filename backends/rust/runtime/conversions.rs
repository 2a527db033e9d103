/// What a conversion of printf can take.
pub enum Printable {
    Signed(i64),
    Unsigned(u64),
    Float(f64),
    Pointer(*const core::ffi::c_void),
    Text(Vec<u8>),
}

macro_rules! printable {
    ($variant:ident: $($from:ty),+) => {$(
        impl From<$from> for Printable {
            fn from(value: $from) -> Self {
                Self::$variant(value as _)
            }
        }
    )+};
}
printable!(Signed: i8, i16, i32, i64, isize);
printable!(Unsigned: u8, u16, u32, u64, usize);
printable!(Float: f64);
printable!(Pointer: *const core::ffi::c_void);

impl From<Text<'_>> for Printable {
    fn from(text: Text) -> Self {
        Self::Text([text.0, b"\0"].concat())
    }
}

/// A value that the C library formats.
pub struct Formatted(String, Printable);

/// Formats by one conversion of printf, such as `%#x`. It has no length, since the value's type gives that.
pub fn formatted(conversion: &str, value: impl Into<Printable>) -> Formatted {
    Formatted(conversion.into(), value.into())
}

impl Formatted {
    /// Gives the number for the next `*` of the conversion.
    pub fn star(self, number: i32) -> Self {
        let absent = format!(".{}", number.min(-1));
        Self(self.0.replacen('*', &number.to_string(), 1).replace(&absent, ""), self.1)
    }

    /// Fills `into` as far as it goes, and gives the whole length.
    fn fill(&self, into: &mut [u8]) -> usize {
        use Printable::*;
        let options = self.0.strip_prefix('%').expect("a conversion starts with %");
        let verb = options.trim_start_matches(|c| "-+ #.0123456789".contains(c));
        let length = if ["d", "u", "o", "x", "X"].contains(&verb) { "ll" } else { "" };
        let format = format!("{}{length}{verb}\0", &self.0[..self.0.len() - verb.len()]);
        let (start, size, format) = (into.as_mut_ptr(), into.len(), format.as_ptr().cast());
        let whole = unsafe {
            match (&self.1, verb) {
                (Signed(n), "d") => stdio::snprintf(start, size, format, *n),
                (Unsigned(n), "u" | "o" | "x" | "X") => stdio::snprintf(start, size, format, *n),
                (Unsigned(n), "c") => stdio::snprintf(start, size, format, *n as i32),
                (Float(x), "a" | "A" | "e" | "E" | "f" | "F" | "g" | "G") => {
                    stdio::snprintf(start, size, format, *x)
                }
                (Pointer(p), "p") => stdio::snprintf(start, size, format, *p),
                (Text(text), "s") => stdio::snprintf(start, size, format, text.as_ptr()),
                _ => panic!("{} does not suit its value", self.0),
            }
        };
        whole.max(0) as usize
    }
}

impl core::fmt::Display for Formatted {
    fn fmt(&self, f: &mut core::fmt::Formatter) -> core::fmt::Result {
        let mut bytes = vec![0; 64];
        let length = self.fill(&mut bytes);
        if length >= bytes.len() {
            bytes.resize(length + 1, 0);
            self.fill(&mut bytes);
        }
        write!(f, "{}", Text(&bytes[..length]))
    }
}

/// A number as `%f` writes it, which differs from Rust's way in NaN, and follows the locale and the rounding mode.
pub struct Fixed(f64);

pub fn fixed(value: f64) -> Fixed {
    Fixed(value)
}

impl core::fmt::Display for Fixed {
    fn fmt(&self, f: &mut core::fmt::Formatter) -> core::fmt::Result {
        let left = f.align() == Some(core::fmt::Alignment::Left);
        let flags = [(left, '-'), (f.sign_plus(), '+'), (f.sign_aware_zero_pad(), '0')];
        let flags: String = flags.iter().filter_map(|&(set, flag)| set.then_some(flag)).collect();
        let (width, precision) = (f.width().unwrap_or(0), f.precision().unwrap_or(6));
        formatted(&format!("%{flags}{width}.{precision}f"), self.0).fmt(f)
    }
}
