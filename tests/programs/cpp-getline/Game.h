#ifndef CONNECTN_GAME_H
#define CONNECTN_GAME_H

#include <string>

namespace ConnectNGame {

class Board {
public:
    Board(int rows, int columns);
    void display() const;
    bool canPlay(int column) const;
    // Returns the row in which the piece lands.
    int drop(int column, char piece);
    bool isFull() const;
    bool winsAt(int row, int column, int n) const;

private:
    char at(int row, int column) const;
    int countFrom(int row, int column, int up, int right) const;

    int rows;
    int columns;
    std::string cells;
};

class Player {
public:
    // Asks for a name and a piece that differ from the other player's.
    void introduce(int number, const Player& other);
    int chooseColumn(const Board& board) const;
    const std::string& getName() const { return name; }
    char getPiece() const { return piece; }

private:
    std::string name;
    char piece = '\0';
};

void play(int rows, int columns, int n);

}  // namespace ConnectNGame

#endif
