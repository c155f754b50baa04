#ifndef BOARD_H
#define BOARD_H

#include <stdbool.h>

#define BLANK '*'

typedef struct {
    int rows;
    int cols;
    char **cells; /* Row 0 is the bottom one. NULL follows the top row. */
} Board;

Board create_board(int rows, int cols);
void destroy_board(Board *board);
void print_board(const Board *board);
bool can_play(const Board *board, int col);
void drop_piece(Board *board, int col, char piece);
bool is_full(const Board *board);
bool has_won(const Board *board, char piece, int n);

#endif
