#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "grid.h"

/* Returns the integer on the next line, or -1 if the line holds anything else. */
static long read_number(void)
{
    char line[256];
    char *end;

    if (!fgets(line, sizeof line, stdin))
        exit(EXIT_FAILURE);
    if (!strchr(line, '\n') && !feof(stdin)) {
        while (fgets(line, sizeof line, stdin) && !strchr(line, '\n'))
            continue;
        return -1;
    }

    long number = strtol(line, &end, 10);

    if (end == line)
        return -1;
    end += strspn(end, " \t\r\n");
    return *end == '\0' ? number : -1;
}

/* Returns the winner's number, or 0 for a tie. */
static int run_game(struct grid *g, int goal)
{
    int free_cells = g->height * g->width;
    int player = 1;

    grid_show(g);
    while (free_cells > 0) {
        printf("Enter a column between 0 and %d to play in: ", g->width - 1);
        long x = read_number();

        if (!grid_accepts(g, x))
            continue;

        int y = grid_drop(g, x, player == 1 ? 'X' : 'O');

        free_cells--;
        grid_show(g);
        if (grid_connects(g, x, y, goal))
            return player;
        player = 3 - player;
    }
    return 0;
}

int main(int argc, char **argv)
{
    struct grid g;

    if (argc != 4) {
        puts(argc < 4 ? "Not enough arguments entered" : "Too many arguments entered");
        puts("Usage connectn.out num_rows num_columns number_of_pieces_in_a_row_needed_to_win");
        return 0;
    }
    grid_init(&g, atoi(argv[1]), atoi(argv[2]));

    int winner = run_game(&g, atoi(argv[3]));

    if (winner)
        printf("Player %d Won!\n", winner);
    else
        puts("Tie game!");
    free(g.cells);
    return EXIT_SUCCESS;
}
