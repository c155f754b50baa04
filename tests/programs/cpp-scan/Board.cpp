#include "Board.h"

#include <cstdio>
#include <cstring>

namespace ConnectNGame
{
    Board::Board(int height, int width)
        : height_(height), width_(width), cells_(new char[height * width])
    {
        std::memset(cells_, '*', height * width);
    }

    Board::~Board()
    {
        delete[] cells_;
    }

    void Board::print() const
    {
        int digits = std::snprintf(nullptr, 0, "%d", height_ > width_ ? height_ : width_);
        std::printf("%*s ", digits, "");
        for (int x = 0; x < width_; x++)
            std::printf("%*d ", digits, x);
        std::printf("\n");
        for (int y = height_ - 1; y >= 0; y--)
        {
            std::printf("%*d ", digits, y);
            for (int x = 0; x < width_; x++)
                std::printf("%*c ", digits, cells_[x * height_ + y]);
            std::printf("\n");
        }
    }

    bool Board::place(long column, char piece)
    {
        if (column < 0 || column >= width_)
            return false;
        for (int y = 0; y < height_; y++)
        {
            char& cell = cells_[column * height_ + y];
            if (cell == '*')
            {
                cell = piece;
                return true;
            }
        }
        return false;
    }

    bool Board::lineFrom(int x, int y, int dx, int dy, char piece, int length) const
    {
        for (int i = 0; i < length; i++, x += dx, y += dy)
        {
            if (x >= width_ || y < 0 || y >= height_ || cells_[x * height_ + y] != piece)
                return false;
        }
        return true;
    }

    bool Board::hasLine(char piece, int length) const
    {
        for (int x = 0; x < width_; x++)
        {
            for (int y = 0; y < height_; y++)
            {
                if (lineFrom(x, y, 1, 0, piece, length) || lineFrom(x, y, 0, 1, piece, length) ||
                    lineFrom(x, y, 1, 1, piece, length) || lineFrom(x, y, 1, -1, piece, length))
                    return true;
            }
        }
        return false;
    }
}
