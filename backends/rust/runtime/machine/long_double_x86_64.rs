/// C's long double, computed by the x87 unit.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub struct LongDouble(X87Bytes);

/// Its misaligned field makes calls pass it in memory, as C passes a long double.
#[derive(Clone, Copy)]
#[repr(C, packed)]
struct X87Bytes(u8, u64, [u8; 7]);

impl LongDouble {
    pub const fn from_bits(sign_and_exponent: u16, mantissa: u64) -> Self {
        unsafe { core::mem::transmute((sign_and_exponent as u128) << 64 | mantissa as u128) }
    }

    fn bits(self) -> u128 {
        unsafe { core::mem::transmute(self) }
    }
}
