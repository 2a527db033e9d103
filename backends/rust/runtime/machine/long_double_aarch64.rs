/// C's long double, of 128 bits. A record of one vector is passed in the same register.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LongDouble(core::arch::aarch64::uint8x16_t);

// The C compiler's own routines.
unsafe extern "C" {
    safe fn __addtf3(a: LongDouble, b: LongDouble) -> LongDouble;
    safe fn __subtf3(a: LongDouble, b: LongDouble) -> LongDouble;
    safe fn __multf3(a: LongDouble, b: LongDouble) -> LongDouble;
    safe fn __divtf3(a: LongDouble, b: LongDouble) -> LongDouble;
    safe fn __unordtf2(a: LongDouble, b: LongDouble) -> i32;
    safe fn __letf2(a: LongDouble, b: LongDouble) -> i32;
    safe fn __trunctfsf2(a: LongDouble) -> f32;
    safe fn __trunctfdf2(a: LongDouble) -> f64;
    safe fn __fixtfdi(a: LongDouble) -> i64;
    safe fn __fixtfti(a: LongDouble) -> i128;
    safe fn __fixunstfti(a: LongDouble) -> u128;
    safe fn __floattitf(a: i128) -> LongDouble;
    safe fn __floatuntitf(a: u128) -> LongDouble;
}

impl LongDouble {
    pub const fn from_bits(sign_and_exponent: u16, mantissa: u128) -> Self {
        unsafe { core::mem::transmute((sign_and_exponent as u128) << 112 | mantissa << 16 >> 16) }
    }

    /// Like `from`, but also for constants.
    pub const fn of(value: f64) -> Self {
        let bits = value.to_bits();
        let (sign, fraction) = ((bits >> 48) as u16 & 0x8000, ((bits << 12) as u128) << 48);
        match (bits >> 52) as u16 & 0x7ff {
            0 if fraction == 0 => Self::from_bits(sign, 0),
            0 => {
                let shift = fraction.leading_zeros() - 15;
                Self::from_bits(sign | (15361 - shift as u16), fraction << shift)
            }
            0x7ff => Self::from_bits(sign | 0x7fff, fraction),
            exponent => Self::from_bits(sign | (exponent + 15360), fraction),
        }
    }

    pub fn to_f32(self) -> f32 {
        __trunctfsf2(self)
    }

    pub fn to_f64(self) -> f64 {
        __trunctfdf2(self)
    }

    pub fn to_i64(self) -> i64 {
        __fixtfdi(self)
    }

    pub fn to_i128(self) -> i128 {
        __fixtfti(self)
    }

    pub fn to_u128(self) -> u128 {
        __fixunstfti(self)
    }
}

macro_rules! from_integers {
    ($routine:ident: $($T:ty),*) => {$(
        impl From<$T> for LongDouble {
            fn from(value: $T) -> Self {
                $routine(value as _)
            }
        }
    )*};
}
from_integers!(__floattitf: i8, i16, i32, i64, i128, isize);
from_integers!(__floatuntitf: bool, u8, u16, u32, u64, u128, usize);

macro_rules! operators {
    ($($Trait:ident $method:ident $routine:ident),*) => {$(
        impl core::ops::$Trait for LongDouble {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                $routine(self, other)
            }
        }
    )*};
}
operators!(Add add __addtf3, Sub sub __subtf3, Mul mul __multf3, Div div __divtf3);

impl core::ops::Neg for LongDouble {
    type Output = Self;
    fn neg(self) -> Self {
        unsafe { core::mem::transmute(core::mem::transmute::<Self, u128>(self) ^ 1 << 127) }
    }
}

impl PartialOrd for LongDouble {
    fn partial_cmp(&self, other: &Self) -> Option<core::cmp::Ordering> {
        (__unordtf2(*self, *other) == 0).then(|| __letf2(*self, *other).cmp(&0))
    }
}
