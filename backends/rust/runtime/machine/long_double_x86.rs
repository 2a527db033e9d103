/// C's long double, computed by the x87 unit.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LongDouble(u64, u16);

impl LongDouble {
    pub const fn from_bits(sign_and_exponent: u16, mantissa: u64) -> Self {
        Self(mantissa, sign_and_exponent)
    }

    fn bits(self) -> u128 {
        (self.1 as u128) << 64 | self.0 as u128
    }
}
