//! Compresses a buffer and gets it back, through the bindings for zlib.h.
use bindings::*;

fn main() {
    let mut text = *b"again and again and again";
    let (mut packed, mut back) = ([0u8; 100], [0u8; 100]);
    let mut size = back.len() as uLongf;
    unsafe {
        let mut stream: z_stream = core::mem::zeroed();
        assert_eq!(deflateInit(&mut stream, Z_BEST_COMPRESSION), Z_OK);
        (stream.next_in, stream.avail_in) = (text.as_mut_ptr(), text.len() as uInt);
        (stream.next_out, stream.avail_out) = (packed.as_mut_ptr(), packed.len() as uInt);
        assert_eq!(deflate(&mut stream, Z_FINISH), Z_STREAM_END);
        deflateEnd(&mut stream);
        assert_eq!(uncompress(back.as_mut_ptr(), &mut size, packed.as_ptr(), stream.total_out), Z_OK);
    }
    println!("{}", String::from_utf8_lossy(&back[..size as usize]));
}
