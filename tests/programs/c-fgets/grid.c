#include "grid.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EMPTY '*'

void grid_init(struct grid *g, int height, int width)
{
    g->height = height;
    g->width = width;
    g->cells = malloc(height * width);
    memset(g->cells, EMPTY, height * width);
}

static int digits(int number)
{
    return number < 10 ? 1 : 1 + digits(number / 10);
}

void grid_show(const struct grid *g)
{
    int pad = digits(g->height > g->width ? g->height : g->width);

    for (int y = 0; y < g->height; y++) {
        printf("%*d ", pad, g->height - 1 - y);
        for (int x = 0; x < g->width; x++)
            printf("%*c ", pad, g->cells[y * g->width + x]);
        putchar('\n');
    }
    printf("%*c ", pad, ' ');
    for (int x = 0; x < g->width; x++)
        printf("%*d ", pad, x);
    putchar('\n');
}

int grid_accepts(const struct grid *g, long x)
{
    return x >= 0 && x < g->width && g->cells[x] == EMPTY;
}

int grid_drop(struct grid *g, int x, char piece)
{
    int y = g->height - 1;

    while (g->cells[y * g->width + x] != EMPTY)
        y--;
    g->cells[y * g->width + x] = piece;
    return y;
}

static int inside(const struct grid *g, int x, int y)
{
    return x >= 0 && x < g->width && y >= 0 && y < g->height;
}

/* Counts the like pieces that follow (x, y) in one direction. */
static int reach(const struct grid *g, int x, int y, int dx, int dy)
{
    char piece = g->cells[y * g->width + x];
    int count = 0;

    for (x += dx, y += dy; inside(g, x, y); x += dx, y += dy) {
        if (g->cells[y * g->width + x] != piece)
            break;
        count++;
    }
    return count;
}

int grid_connects(const struct grid *g, int x, int y, int goal)
{
    const int steps[4][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};

    for (int i = 0; i < 4; i++) {
        int dx = steps[i][0], dy = steps[i][1];
        int length = 1 + reach(g, x, y, dx, dy) + reach(g, x, y, -dx, -dy);

        if (length >= goal)
            return 1;
    }
    return 0;
}
