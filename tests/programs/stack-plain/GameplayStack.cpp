// GameplayStack.cpp
// Name: Example Student
// Course: DEMO0000 Imaginary Data Structures
// Student number: c1234567

#include "GameplayStack.h"

#include <iostream>

void GameplayStack::initializeBoard() {
    for (int i = 0; i < COLUMNS; i++) {
        while (stacks[i].size() > 0) {
            stacks[i].pop();
        }
    }
}

void GameplayStack::play(const std::string& piece, int column) {
    if (column >= 1 && column <= COLUMNS && stacks[column - 1].size() < ROWS) {
        stacks[column - 1].push(piece);
    }
}

std::string GameplayStack::cell(int row, int column) const {
    if (column < 0 || column >= COLUMNS || row >= stacks[column].size()) {
        return " ";
    }
    return stacks[column].itemAt(row);
}

bool GameplayStack::lineFrom(int row, int column, int up, int right, const std::string& piece) const {
    for (int i = 0; i < GOAL; i++) {
        if (cell(row + i * up, column + i * right) != piece) {
            return false;
        }
    }
    return true;
}

bool GameplayStack::hasWon(const std::string& piece) const {
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            if (lineFrom(row, column, 0, 1, piece) || lineFrom(row, column, 1, 0, piece)) {
                return true;
            }
        }
    }
    return false;
}

void GameplayStack::displayBoard() const {
    if (hasWon("X")) {
        std::cout << "X Wins\n";
    } else if (hasWon("O")) {
        std::cout << "O Wins\n";
    } else {
        std::cout << "Game Tie\n";
    }
    for (int row = ROWS - 1; row >= 0; row--) {
        std::cout << "#";
        for (int column = 0; column < COLUMNS; column++) {
            std::cout << " " << cell(row, column) << " ";
        }
        std::cout << "#\n";
    }
    std::cout << "#######################\n";
    std::cout << "  1  2  3  4  5  6  7" << std::endl;
}
