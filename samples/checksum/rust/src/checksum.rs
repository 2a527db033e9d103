// Prints the CRC-32 and the Adler-32 of each file named, or of standard input.

use core::ffi::c_char;

use crate::crt::{self, println};
use crate::libc::{
    EXIT_FAILURE, EXIT_SUCCESS, FILE, fclose, ferror, fopen, fread, free, malloc, perror, stdin,
};

const POLYNOMIAL: u32 = 0xEDB88320; // reflected, as in gzip and PNG
const ADLER_BASE: i32 = 65521; // the largest prime below 2^16
const CHUNK: i32 = 4096;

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

static mut table: [u32; 256] = [0; 256];

unsafe fn fill_table() {
    for byte in 0u32..256 {
        let mut crc: u32 = byte;
        for _ in 0..8 {
            crc = if crc & 1 != 0 { POLYNOMIAL ^ (crc >> 1) } else { crc >> 1 };
        }
        table[byte as usize] = crc;
    }
}

unsafe fn add_bytes(sums: &mut sums, mut data: *const u8, mut size: usize) {
    loop {
        let old_size: usize = size;
        size -= 1;
        if old_size == 0 {
            break;
        }
        sums.crc = table[LOW_BYTE(sums.crc ^ *data as u32) as usize] ^ (sums.crc >> 8);
        sums.low = (sums.low + *data as u32) % ADLER_BASE as u32;
        data = data.add(1);
        sums.high = (sums.high + sums.low) % ADLER_BASE as u32;
    }
}

/// Gives 0 on success.
unsafe fn report(file: *mut FILE, name: *const c_char) -> i32 {
    let mut sums = sums { crc: 0xFFFFFFFF, low: 1, high: 0 };
    let mut status = -1;
    let buffer: *mut u8 = malloc(CHUNK as usize).cast();

    'done: {
        if buffer.is_null() {
            break 'done;
        }
        loop {
            let size: usize = fread(buffer.cast(), 1, CHUNK as usize, file);
            if size == 0 {
                break;
            }
            add_bytes(&mut sums, buffer, size);
        }
        if ferror(file) != 0 {
            break 'done;
        }
        println!("{:08x} {:08x} {}", !sums.crc, (sums.high << 16) | sums.low, crt::text_at(name));
        status = 0;
    }
    free(buffer.cast());
    status
}

pub unsafe fn main(argc: i32, argv: *mut *mut c_char) -> i32 {
    let mut failures = 0;

    fill_table();
    if argc < 2 {
        return if report(stdin, c"-".as_ptr()) != 0 { EXIT_FAILURE } else { EXIT_SUCCESS };
    }
    for i in 1..argc {
        let file: *mut FILE = fopen(*argv.offset(i as isize), c"rb".as_ptr());
        if file.is_null() || report(file, *argv.offset(i as isize)) != 0 {
            perror(*argv.offset(i as isize));
            failures += 1;
        }
        if !file.is_null() {
            fclose(file);
        }
    }
    if failures != 0 { EXIT_FAILURE } else { EXIT_SUCCESS }
}
