/// Takes as many bytes as there is room for, and counts them all.
struct Filling<'a> {
    room: &'a mut [u8],
    length: usize,
}

impl core::fmt::Write for Filling<'_> {
    fn write_str(&mut self, text: &str) -> core::fmt::Result {
        for c in text.chars() {
            let mut encoded = [c as u8; 4];
            let count = if c as u32 >= RAW_BYTES { 1 } else { c.encode_utf8(&mut encoded).len() };
            for byte in &encoded[..count] {
                if let Some(place) = self.room.get_mut(self.length) {
                    *place = *byte;
                }
                self.length += 1;
            }
        }
        Ok(())
    }
}

pub fn snprintf(into: &mut [impl Byte], size: usize, text: core::fmt::Arguments) -> i32 {
    let bytes: &mut [u8] = recast_mut(into);
    let most = size.saturating_sub(1);
    let room = most.min(bytes.len());
    let mut filling = Filling { room: &mut bytes[..room], length: 0 };
    let _ = core::fmt::write(&mut filling, text);
    let length = filling.length;
    if size > 0 {
        bytes[length.min(most)] = 0;
    }
    length as i32
}

pub fn sprintf(into: &mut [impl Byte], text: core::fmt::Arguments) -> i32 {
    snprintf(into, usize::MAX, text)
}
