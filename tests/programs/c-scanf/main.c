#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "board.h"

/* Reads to the end of the line, and says whether only white space was left. */
bool finish_line(void) {
    bool clean = true;
    for (int c = getchar(); c != '\n' && c != EOF; c = getchar()) {
        clean = clean && isspace(c);
    }
    return clean;
}

int ask_column(const Board *board) {
    while (true) {
        int col = -1;
        printf("Enter a column between 0 and %d to play in: ", board->cols - 1);
        /* Nine digits always fit in an int. */
        int matched = scanf("%9d", &col);
        if (matched == EOF) {
            exit(1);
        }
        bool clean = finish_line();
        if (matched == 1 && clean && can_play(board, col)) {
            return col;
        }
    }
}

void play_game(Board *board, int n) {
    const char pieces[] = "XO";
    print_board(board);
    for (int turn = 0;; turn = 1 - turn) {
        int col = ask_column(board);
        drop_piece(board, col, pieces[turn]);
        print_board(board);
        if (has_won(board, pieces[turn], n)) {
            printf("Player %d Won!\n", turn + 1);
            return;
        }
        if (is_full(board)) {
            printf("Tie game!\n");
            return;
        }
    }
}

int main(int argc, char *argv[]) {
    if (argc != 4) {
        printf("%s arguments entered\n", argc < 4 ? "Not enough" : "Too many");
        printf("Usage connectn.out num_rows num_columns number_of_pieces_in_a_row_needed_to_win\n");
        return 0;
    }
    Board board = create_board(atoi(argv[1]), atoi(argv[2]));
    play_game(&board, atoi(argv[3]));
    destroy_board(&board);
    return 0;
}
