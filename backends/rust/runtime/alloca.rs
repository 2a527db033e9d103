/// Memory that C keeps on the stack. It is freed when this is dropped.
#[derive(Default)]
pub struct Allocations(Vec<Vec<Unit>>);

#[repr(align(16))]
struct Unit([u8; 16]);

impl Allocations {
    pub fn add(&mut self, size: usize) -> *mut core::ffi::c_void {
        let mut block = Vec::<Unit>::with_capacity(size / 16 + 1);
        let start = block.as_mut_ptr();
        self.0.push(block);
        // C may copy what it has not set, so the optimiser must not see that this is fresh.
        core::hint::black_box(start).cast()
    }
}
