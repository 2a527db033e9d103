// Prints the CRC-32 and the Adler-32 of each file named, or of standard input.

use core::ffi::c_char;

use crate::crt::{self, println};
use crate::libc::{EXIT_FAILURE, EXIT_SUCCESS, FILE, fclose, ferror, fopen, fread, stdin};

const POLYNOMIAL: u32 = 0xEDB88320; // reflected, as in gzip and PNG
const ADLER_BASE: u32 = 65521; // the largest prime below 2^16
const CHUNK: usize = 4096;

#[inline]
const fn LOW_BYTE(x: u32) -> u32 {
    x & 0xFF
}

#[derive(Clone, Copy)]
#[repr(C)]
struct sums {
    crc: u32,
    low: u32,
    high: u32, // the two halves of Adler-32
}

fn fill_table(table: &mut [u32; 256]) {
    for byte in 0u32..256 {
        let mut crc: u32 = byte;
        for _ in 0..8 {
            crc = if crc & 1 != 0 { POLYNOMIAL ^ (crc >> 1) } else { crc >> 1 };
        }
        table[byte as usize] = crc;
    }
}

fn add_bytes(sums: &mut sums, mut data: &[u8], mut size: usize, table: &[u32; 256]) {
    while size != 0 {
        size -= 1;
        sums.crc = table[LOW_BYTE(sums.crc ^ data[0] as u32) as usize] ^ (sums.crc >> 8);
        sums.low = (sums.low + data[0] as u32) % ADLER_BASE;
        data = &data[1..];
        sums.high = (sums.high + sums.low) % ADLER_BASE;
    }
}

/// Gives 0 on success.
unsafe fn report(file: *mut FILE, name: &[c_char], table: &[u32; 256]) -> i32 {
    let mut sums = sums { crc: 0xFFFFFFFF, low: 1, high: 0 };
    let mut status = -1;
    let mut buffer: Vec<u8> = crt::zeros(CHUNK);

    'done: {
        if buffer.capacity() == 0 {
            break 'done;
        }
        loop {
            let size: usize = unsafe {
                fread(
                    crt::pointer_mut::<_, u8>(crt::non_null_mut(&mut buffer)).cast(),
                    1,
                    CHUNK,
                    file,
                )
            };
            if size == 0 {
                break;
            }
            add_bytes(&mut sums, &buffer, size, table);
        }
        if unsafe { ferror(file) != 0 } {
            break 'done;
        }
        println!("{:08x} {:08x} {}", !sums.crc, (sums.high << 16) | sums.low, crt::text(name));
        status = 0;
    }
    drop(buffer);
    status
}

pub unsafe fn main(argc: i32, argv: &[&'static [c_char]]) -> i32 {
    let mut table = [0u32; 256];
    let mut failures = 0;

    fill_table(&mut table);
    if argc < 2 {
        return if unsafe { report(stdin, crt::literal(c"-"), &table) != 0 } {
            EXIT_FAILURE
        } else {
            EXIT_SUCCESS
        };
    }
    for &argument in argv.iter().take(argc as usize).skip(1) {
        let file: *mut FILE = unsafe { fopen(argument.as_ptr(), c"rb".as_ptr()) };
        if file.is_null() || unsafe { report(file, argument, &table) != 0 } {
            crt::perror(argument);
            failures += 1;
        }
        if !file.is_null() {
            unsafe { fclose(file) };
        }
    }
    if failures != 0 { EXIT_FAILURE } else { EXIT_SUCCESS }
}
