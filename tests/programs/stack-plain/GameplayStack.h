// GameplayStack.h
// Name: Example Student
// Course: DEMO0000 Imaginary Data Structures
// Student number: c1234567

#ifndef GAMEPLAYSTACK_H
#define GAMEPLAYSTACK_H

#include "LStack.h"

class GameplayStack {
public:
    void initializeBoard();
    // Columns count from 1. An illegal move is ignored.
    void play(const std::string& piece, int column);
    void displayBoard() const;

private:
    enum { ROWS = 6, COLUMNS = 7, GOAL = 4 };

    // A space where the cell is empty or off the board.
    std::string cell(int row, int column) const;
    bool lineFrom(int row, int column, int up, int right, const std::string& piece) const;
    bool hasWon(const std::string& piece) const;

    LStack stacks[COLUMNS];
};

#endif
