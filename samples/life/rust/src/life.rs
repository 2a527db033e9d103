// Conway's game of life on a small torus.

use crate::crt::{self, println};

const WIDTH: usize = 12;
const HEIGHT: usize = 8;
const GENERATIONS: i32 = 2 * HEIGHT as i32; // enough for a glider to cross an edge

/// Brings a coordinate that is at most one lap out back onto the board.
#[inline]
const fn WRAP(v: i32, size: i32) -> i32 {
    (v + size) % size
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Board {
    alive: [[u8; WIDTH]; HEIGHT],
}

impl crt::Zero for Board {
    const ZERO: Self = Self { alive: [[0; WIDTH]; HEIGHT] };
}

fn neighbours(board: &Board, row: i32, column: i32) -> i32 {
    let mut count = 0;
    for dy in -1..=1 {
        for dx in -1..=1 {
            if dx != 0 || dy != 0 {
                count += board.alive[WRAP(row + dy, HEIGHT as i32) as usize]
                    [WRAP(column + dx, WIDTH as i32) as usize] as i32;
            }
        }
    }
    count
}

fn survives(alive: u8, count: i32) -> bool {
    count == 3 || (alive != 0 && count == 2)
}

fn step(board: &mut Board) {
    let mut next: Board = crt::zeroed();
    for row in 0..HEIGHT {
        for column in 0..WIDTH {
            next.alive[row][column] =
                survives(board.alive[row][column], neighbours(board, row as i32, column as i32))
                    as u8;
        }
    }
    *board = next;
}

fn show(board: &Board) {
    for row in 0..HEIGHT {
        for column in 0..WIDTH {
            crt::putchar(if board.alive[row][column] != 0 { b'#' } else { b'.' });
        }
        println!();
    }
}

pub fn main() -> i32 {
    let mut board: Board = crt::zeroed();

    // A glider.
    board.alive[3][4] = 1;
    board.alive[2][3] = 1;
    board.alive[4][4] = 1;
    board.alive[4][3] = 1;
    board.alive[4][2] = 1;

    for _ in 0..GENERATIONS {
        step(&mut board);
    }
    println!("after {} generations:", GENERATIONS);
    show(&board);
    0
}
