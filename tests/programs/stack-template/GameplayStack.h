// GameplayStack.h
// Name: Example Student
// Course: DEMO0000 Imaginary Data Structures
// Student number: c1234567

#ifndef GAMEPLAYSTACK_H
#define GAMEPLAYSTACK_H

// The marker's header also brings <string>, <iostream> and `using namespace std`.
#include "GamePiece.h"
#include "LStack.h"

template <typename T>
class GameplayStack
{
public:
    void initializeBoard();
    // Columns count from 1. An illegal move is ignored.
    void play(string player, int column);
    void displayBoard();

private:
    static const int HEIGHT = 6;
    static const int WIDTH = 7;

    // Digs down to a piece and puts back those above it. A space where there is none.
    T peek(int x, int y);
    int longestRun(T piece, int x, int y, int dx, int dy);

    LStack<T> columns[WIDTH];
    string winner;
};

#include "GameplayStack.hpp"
#endif
