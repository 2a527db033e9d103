/// A field that lies where its type's alignment would not put it.
#[derive(Clone, Copy)]
#[repr(C, packed)]
pub struct Unaligned<T: Copy>(pub T);
