/* Says how a game of Connect-N ends: referee ROWS COLUMNS N MOVE... */
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 34 };

/* With an empty border, so that no run leaves it. */
static int board[SIDE][SIDE];

/* How many of the same player's pieces follow this one. */
static int run(int column, int row, int right, int up) {
    if (board[column + right][row + up] != board[column][row]) return 0;
    return 1 + run(column + right, row + up, right, up);
}

int main(int argc, char **argv) {
    static const int ways[4][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
    for (int turn = 0; 4 + turn < argc; turn++) {
        int column = atoi(argv[4 + turn]) + 1, row = 1;
        while (board[column][row]) row++;
        board[column][row] = turn % 2 + 1;
        for (int way = 0; way < 4; way++) {
            int right = ways[way][0], up = ways[way][1];
            /* The bug that the guide finds: a longer line wins too. */
            if (run(column, row, -right, -up) + 1 + run(column, row, right, up) == atoi(argv[3])) {
                printf("player %d wins\n", board[column][row]);
                return 0;
            }
        }
    }
    puts("draw");
    return 0;
}
