#ifndef GRID_H
#define GRID_H

/* The cells lie in one array, row after row, the top row first. */
struct grid {
    int height;
    int width;
    char *cells;
};

void grid_init(struct grid *g, int height, int width);
void grid_show(const struct grid *g);
int grid_accepts(const struct grid *g, long x);
/* Returns the row in which the piece came to rest. */
int grid_drop(struct grid *g, int x, char piece);
/* Whether the piece at (x, y) is part of a line of at least `goal`. */
int grid_connects(const struct grid *g, int x, int y, int goal);

#endif
