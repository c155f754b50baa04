#pragma once

namespace ConnectNGame
{
    class Board
    {
    public:
        Board(int height, int width);
        ~Board();
        Board(const Board&) = delete;
        Board& operator=(const Board&) = delete;

        void print() const;
        // Returns false, and changes nothing, if the column is full or off the board.
        bool place(long column, char piece);
        bool hasLine(char piece, int length) const;

    private:
        bool lineFrom(int x, int y, int dx, int dy, char piece, int length) const;

        int height_;
        int width_;
        char* cells_; // column after column, each from the bottom
    };
}
