/// Gives a struct round an integer the operations on sets of bits.
macro_rules! flags {
    ($name:ident) => {
        #[allow(dead_code)]
        impl $name {
            pub const EMPTY: Self = Self::from_bits(0);
            pub const fn from_bits(bits: u32) -> Self {
                Self { bits }
            }
            pub const fn is_empty(self) -> bool {
                self.bits == 0
            }
            pub const fn intersects(self, other: Self) -> bool {
                self.bits & other.bits != 0
            }
        }
        impl core::ops::Not for $name {
            type Output = Self;
            fn not(self) -> Self {
                Self::from_bits(!self.bits)
            }
        }
        crt::flags!($name, BitAnd, bitand, BitAndAssign, bitand_assign);
        crt::flags!($name, BitOr, bitor, BitOrAssign, bitor_assign);
        crt::flags!($name, BitXor, bitxor, BitXorAssign, bitxor_assign);
    };
    ($name:ident, $operator:ident, $apply:ident, $assignment:ident, $assign:ident) => {
        impl core::ops::$operator for $name {
            type Output = Self;
            fn $apply(self, other: Self) -> Self {
                Self::from_bits(core::ops::$operator::$apply(self.bits, other.bits))
            }
        }
        impl core::ops::$assignment for $name {
            fn $assign(&mut self, other: Self) {
                core::ops::$assignment::$assign(&mut self.bits, other.bits);
            }
        }
    };
}
pub(crate) use flags;
