/* Conway's game of life on a small torus. */

#include <stdio.h>
#include <string.h>

enum { WIDTH = 12 };
enum { HEIGHT = 8 };
enum { GENERATIONS = 2 * HEIGHT }; /* enough for a glider to cross an edge */

/* Brings a coordinate that is at most one lap out back onto the board. */
static inline int WRAP(int v, int size) {
    return (v + size) % size;
}

typedef struct Board {
    unsigned char alive[HEIGHT][WIDTH];
} Board;

static int neighbours(const Board *board, int row, int column) {
    int count = 0;
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            if (dx != 0 || dy != 0) {
                count += board->alive[WRAP(row + dy, HEIGHT)][WRAP(column + dx, WIDTH)];
            }
        }
    }
    return count;
}

static int survives(int alive, int count) {
    return count == 3 || (alive && count == 2);
}

static void step(Board *board) {
    Board next;
    for (int row = 0; row < HEIGHT; row++) {
        for (int column = 0; column < WIDTH; column++) {
            next.alive[row][column] = survives(
                board->alive[row][column], neighbours(board, row, column));
        }
    }
    *board = next;
}

static void show(const Board *board) {
    for (int row = 0; row < HEIGHT; row++) {
        for (int column = 0; column < WIDTH; column++) {
            putchar(board->alive[row][column] ? '#' : '.');
        }
        putchar('\n');
    }
}

int main(void) {
    Board board;
    memset(&board, 0, sizeof(board));

    /* A glider. */
    board.alive[2][3] = board.alive[3][4] = 1;
    board.alive[4][2] = board.alive[4][3] = board.alive[4][4] = 1;

    for (int generation = 0; generation < GENERATIONS; generation++) {
        step(&board);
    }
    printf("after %d generations:\n", GENERATIONS);
    show(&board);
    return 0;
}
