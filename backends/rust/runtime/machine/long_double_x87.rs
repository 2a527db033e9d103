/// The result of a C function that has left a long double in the x87 unit.
#[repr(transparent)]
pub struct OnX87Stack(u8);

macro_rules! x87 {
    ($code:expr $(, $($operands:tt)*)?) => {
        core::arch::asm!(
            $code, $($($operands)*,)?
            out("st(0)") _, out("st(1)") _, out("st(2)") _, out("st(3)") _,
            out("st(4)") _, out("st(5)") _, out("st(6)") _, out("st(7)") _,
        )
    };
}

/// Runs code that reads through `{0}` and `{1}`, and stores its result through `{2}`.
macro_rules! compute {
    ($Result:ty: $code:expr, $a:expr $(, $b:expr)?) => {
        unsafe {
            let mut result: $Result = core::mem::zeroed();
            x87!($code, in(reg) &$a, $(in(reg) &$b,)? in(reg) &mut result);
            result
        }
    };
}

impl OnX87Stack {
    pub unsafe fn pop(self) -> LongDouble {
        let mut result = LongDouble::of(0.0);
        unsafe {
            x87!("fstp tbyte ptr [{}]", in(reg) &mut result);
        }
        result
    }
}

impl LongDouble {
    /// Like `from`, but also for constants.
    pub const fn of(value: f64) -> Self {
        let bits = value.to_bits();
        let (sign, fraction) = ((bits >> 48) as u16 & 0x8000, bits << 12 >> 1);
        match (bits >> 52) as u16 & 0x7ff {
            0 if fraction == 0 => Self::from_bits(sign, 0),
            0 => {
                let shift = fraction.leading_zeros();
                Self::from_bits(sign | (15361 - shift as u16), fraction << shift)
            }
            0x7ff => Self::from_bits(sign | 0x7fff, 1 << 63 | fraction),
            exponent => Self::from_bits(sign | (exponent + 15360), 1 << 63 | fraction),
        }
    }

    /// Leaves the value where C expects the result of a function.
    pub unsafe fn push(self) -> OnX87Stack {
        unsafe { x87!("fld tbyte ptr [{}]", in(reg) &self) };
        OnX87Stack(0)
    }

    pub fn to_f32(self) -> f32 {
        compute!(f32: "fld tbyte ptr [{}]; fstp dword ptr [{}]", self)
    }

    pub fn to_f64(self) -> f64 {
        compute!(f64: "fld tbyte ptr [{}]; fstp qword ptr [{}]", self)
    }

    pub fn to_i64(self) -> i64 {
        compute!(i64: "fld tbyte ptr [{}]; fisttp qword ptr [{}]", self)
    }

    pub fn to_i128(self) -> i128 {
        let (top, mantissa) = ((self.bits() >> 64) as u16, self.bits() as u64 as u128);
        let magnitude = match (top & 0x7fff) as i32 - 16446 {
            shift @ 0..=127 => mantissa << shift,
            shift @ -63..0 => mantissa >> -shift,
            _ => 0,
        } as i128;
        if top & 0x8000 != 0 { magnitude.wrapping_neg() } else { magnitude }
    }

    pub fn to_u128(self) -> u128 {
        self.to_i128() as u128
    }
}

macro_rules! from_narrow {
    ($($T:ty),*) => {$(
        impl From<$T> for LongDouble {
            fn from(value: $T) -> Self {
                compute!(Self: "fild qword ptr [{}]; fstp tbyte ptr [{}]", (value as i64))
            }
        }
    )*};
}
from_narrow!(bool, i8, u8, i16, u16, i32, u32, i64, isize);

/// Each half is exact, so that only their sum is rounded.
macro_rules! from_halves {
    ($($T:ty: $bits:literal as $Low:ty, $High:ty);*) => {$(
        impl From<$T> for LongDouble {
            fn from(value: $T) -> Self {
                let scale = Self::of((1u128 << $bits) as f64);
                Self::from((value >> $bits) as $High) * scale + Self::from(value as $Low)
            }
        }
    )*};
}
from_halves!(u64: 32 as u32, u32);
from_halves!(i128: 64 as u64, i64; u128: 64 as u64, u64);

impl From<usize> for LongDouble {
    fn from(value: usize) -> Self {
        Self::from(value as u64)
    }
}

macro_rules! operators {
    ($($Trait:ident $method:ident $instruction:literal),*) => {$(
        impl core::ops::$Trait for LongDouble {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                compute!(Self: concat!(
                    "fld tbyte ptr [{1}]; fld tbyte ptr [{0}];",
                    $instruction, " st, st(1); fstp tbyte ptr [{2}]; fstp st(0)"
                ), self, other)
            }
        }
    )*};
}
operators!(Add add "fadd", Sub sub "fsub", Mul mul "fmul", Div div "fdiv");

impl core::ops::Neg for LongDouble {
    type Output = Self;
    fn neg(self) -> Self {
        compute!(Self: "fld tbyte ptr [{}]; fchs; fstp tbyte ptr [{}]", self)
    }
}

impl PartialOrd for LongDouble {
    fn partial_cmp(&self, other: &Self) -> Option<core::cmp::Ordering> {
        let [unordered, above, below] = compute!([bool; 3]: concat!(
            "fld tbyte ptr [{1}]; fld tbyte ptr [{0}]; fucomip st, st(1); fstp st(0);",
            "setp byte ptr [{2}]; seta byte ptr [{2} + 1]; setb byte ptr [{2} + 2]"
        ), *self, *other);
        (!unordered).then(|| above.cmp(&below))
    }
}
