#include "board.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Board create_board(int rows, int cols) {
    Board board = {rows, cols, calloc(rows + 1, sizeof(char *))};
    for (int row = 0; row < rows; row++) {
        board.cells[row] = malloc(cols);
        memset(board.cells[row], BLANK, cols);
    }
    return board;
}

void destroy_board(Board *board) {
    for (char **row = board->cells; *row != NULL; row++) {
        free(*row);
    }
    free(board->cells);
}

void print_board(const Board *board) {
    int longest = board->rows > board->cols ? board->rows : board->cols;
    int width = snprintf(NULL, 0, "%d", longest);
    for (int row = board->rows - 1; row >= 0; row--) {
        printf("%*d ", width, row);
        for (int col = 0; col < board->cols; col++) {
            printf("%*c ", width, board->cells[row][col]);
        }
        printf("\n");
    }
    printf("%*s ", width, "");
    for (int col = 0; col < board->cols; col++) {
        printf("%*d ", width, col);
    }
    printf("\n");
}

bool can_play(const Board *board, int col) {
    if (col < 0 || col >= board->cols) {
        return false;
    }
    return board->cells[board->rows - 1][col] == BLANK;
}

void drop_piece(Board *board, int col, char piece) {
    int row = 0;
    while (board->cells[row][col] != BLANK) {
        row++;
    }
    board->cells[row][col] = piece;
}

bool is_full(const Board *board) {
    return memchr(board->cells[board->rows - 1], BLANK, board->cols) == NULL;
}

bool horizontal_win(const Board *board, char piece, int n) {
    for (int row = 0; row < board->rows; row++) {
        int across = 0;
        for (int col = 0; col < board->cols; col++) {
            across = board->cells[row][col] == piece ? across + 1 : 0;
            if (across >= n) {
                return true;
            }
        }
    }
    return false;
}

bool vertical_win(const Board *board, char piece, int n) {
    for (int col = 0; col < board->cols; col++) {
        int stacked = 0;
        for (int row = 0; row < board->rows; row++) {
            stacked = board->cells[row][col] == piece ? stacked + 1 : 0;
            if (stacked >= n) {
                return true;
            }
        }
    }
    return false;
}

/* Climbs every diagonal that leans right (slope 1) or left (slope -1).
   `start` is the column where it would meet row 0, which may be off the board. */
bool diagonal_win(const Board *board, char piece, int n, int slope) {
    for (int start = -board->rows; start < board->cols + board->rows; start++) {
        int run = 0;
        for (int row = 0; row < board->rows; row++) {
            int col = start + slope * row;
            if (col < 0 || col >= board->cols) {
                continue;
            }
            run = board->cells[row][col] == piece ? run + 1 : 0;
            if (run >= n) {
                return true;
            }
        }
    }
    return false;
}

bool has_won(const Board *board, char piece, int n) {
    return horizontal_win(board, piece, n)
        || vertical_win(board, piece, n)
        || diagonal_win(board, piece, n, 1)
        || diagonal_win(board, piece, n, -1);
}
