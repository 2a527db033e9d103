// The shapes that recur most in real programs.

use crate::crt::{self, assert, eprintln, println};

const SLOTS: usize = 8;

#[inline]
fn LARGER<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

// #define NEED(n) do { if (left < (n)) goto starved; } while (0)
// No function can stand for it: it jumps out of itself.
// #define TAKE(n) do { value = hold & ((1u << (n)) - 1); hold >>= (n); left -= (n); } while (0)
// No function can stand for it: it changes its caller's variables.

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u32)]
enum stage {
    HEAD,
    SIZE,
    BODY,
    DONE,
}

#[derive(Clone, Copy)]
#[repr(C)]
struct decoder {
    stage: stage,
    size: u32,
    sum: u32,
    seen: [i32; SLOTS + 2],
    report: fn(u32),
}

fn step(d: &mut decoder, mut hold: u32, mut left: i32) -> bool {
    let mut value: u32;
    loop {
        macro_rules! NEED {
            ($n:expr) => {
                if left < $n {
                    break;
                }
            };
        }
        macro_rules! TAKE {
            ($n:expr) => {
                value = hold & ((1 << $n) - 1);
                hold >>= $n;
                left -= $n;
            };
        }
        match d.stage {
            stage::HEAD => {
                NEED!(4);
                TAKE!(4);
                d.seen[value as usize % SLOTS] += 1;
                d.stage = stage::SIZE;
                // fall through
            }
            stage::SIZE => {
                NEED!(3);
                TAKE!(3);
                d.size = value;
                d.stage = stage::BODY;
                // fall through
            }
            stage::BODY => {
                NEED!(8);
                TAKE!(8);
                d.sum += value;
                d.stage = stage::DONE;
                // fall through
            }
            stage::DONE => {
                (d.report)(d.sum);
                return true;
            }
        }
    }
    false
}

fn kind(c: u8) -> i32 {
    match c {
        b'0'..=b'9' => 1,
        _ => 0,
    }
}

fn show(sum: u32) {
    eprintln!("{sum}");
}

fn spread(in_: &[i32], n: usize, out: &mut [f64]) -> f64 {
    let mut top: f64 = 0.0;
    for i in 0..n {
        if in_[i] == 0 {
            continue;
        }
        out[i] = (in_[i] as f64 * 0.5).abs();
        top = LARGER(top, out[i]);
    }
    let mut i: usize = 0;
    while i < n {
        out[i] /= top;
        i += 1;
    }
    top + i as f64
}

pub fn main() -> i32 {
    let mut d = decoder { stage: stage::HEAD, size: 0, sum: 0, seen: [0; SLOTS + 2], report: show };
    let mut out = [0.0f64; SLOTS];
    assert!(
        step(&mut d, 0x12345, 20),
        "../../samples/shapes/shapes.c:70: main: step(&d, 0x12345, 20)"
    );
    println!("{:.1} {}", crt::fixed(spread(&d.seen, SLOTS, &mut out)), LARGER(kind(b'7'), 0));
    0
}
