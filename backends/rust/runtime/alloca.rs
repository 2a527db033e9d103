/// Memory that C keeps on the stack. It is freed when this is dropped.
#[derive(Default)]
pub struct Allocations(Vec<Vec<u128>>);

impl Allocations {
    pub fn add(&mut self, size: usize) -> *mut core::ffi::c_void {
        let mut block = Vec::<u128>::with_capacity(size / 16 + 1);
        let start = block.as_mut_ptr();
        self.0.push(block);
        start.cast()
    }
}
