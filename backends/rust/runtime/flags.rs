/// Gives a struct round an integer the operations on sets of bits.
macro_rules! flags {
    ($name:ident) => {
        #[allow(dead_code)]
        impl $name {
            pub const EMPTY: Self = Self(0);
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }
            pub const fn intersects(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }
        }
        impl core::ops::Not for $name {
            type Output = Self;
            fn not(self) -> Self {
                Self(!self.0)
            }
        }
        flags!($name, BitAnd, bitand, BitAndAssign, bitand_assign);
        flags!($name, BitOr, bitor, BitOrAssign, bitor_assign);
        flags!($name, BitXor, bitxor, BitXorAssign, bitxor_assign);
    };
    ($name:ident, $operator:ident, $apply:ident, $assignment:ident, $assign:ident) => {
        impl core::ops::$operator for $name {
            type Output = Self;
            fn $apply(self, other: Self) -> Self {
                Self(core::ops::$operator::$apply(self.0, other.0))
            }
        }
        impl core::ops::$assignment for $name {
            fn $assign(&mut self, other: Self) {
                core::ops::$assignment::$assign(&mut self.0, other.0);
            }
        }
    };
}
