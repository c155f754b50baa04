#include "Game.h"

#include <cctype>
#include <cstdlib>
#include <iostream>

namespace ConnectNGame {

// Returns the answer without the white space around it.
static std::string ask(const std::string& prompt) {
    std::cout << prompt;
    std::string line;
    if (!std::getline(std::cin, line)) {
        std::exit(1);
    }
    line.erase(line.find_last_not_of(" \t\r") + 1);
    return line.erase(0, line.find_first_not_of(" \t\r"));
}

static bool isOneWord(const std::string& text) {
    return !text.empty() && text.find_first_of(" \t") == std::string::npos;
}

static bool sameLetter(unsigned char a, unsigned char b) {
    return std::tolower(a) == std::tolower(b);
}

// Returns -1 unless the whole text is one integer.
static int parseColumn(const std::string& text) {
    try {
        std::size_t used = 0;
        int number = std::stoi(text, &used);
        return used == text.size() ? number : -1;
    } catch (const std::exception&) {
        return -1;
    }
}

template <typename T>
static void printField(int width, const T& value) {
    std::cout.width(width);
    std::cout << value << ' ';
}

Board::Board(int rows, int columns) : rows(rows), columns(columns), cells(rows * columns, '*') {}

char Board::at(int row, int column) const {
    bool inside = row >= 0 && row < rows && column >= 0 && column < columns;
    return inside ? cells[row * columns + column] : '\0';
}

void Board::display() const {
    int width = std::to_string(rows > columns ? rows : columns).size();
    printField(width, ' ');
    for (int column = 0; column < columns; ++column) {
        printField(width, column);
    }
    std::cout << '\n';
    for (int row = rows - 1; row >= 0; --row) {
        printField(width, row);
        for (int column = 0; column < columns; ++column) {
            printField(width, at(row, column));
        }
        std::cout << '\n';
    }
}

bool Board::canPlay(int column) const { return at(rows - 1, column) == '*'; }

int Board::drop(int column, char piece) {
    int row = 0;
    while (at(row, column) != '*') {
        ++row;
    }
    cells[row * columns + column] = piece;
    return row;
}

bool Board::isFull() const { return cells.find('*') == std::string::npos; }

int Board::countFrom(int row, int column, int up, int right) const {
    int count = 1;
    while (at(row + count * up, column + count * right) == at(row, column)) {
        ++count;
    }
    return count;
}

bool Board::winsAt(int row, int column, int n) const {
    const int directions[4][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    for (const auto& step : directions) {
        int forward = countFrom(row, column, step[0], step[1]);
        int backward = countFrom(row, column, -step[0], -step[1]);
        if (forward + backward - 1 >= n) {
            return true;
        }
    }
    return false;
}

void Player::introduce(int number, const Player& other) {
    do {
        name = ask("Player " + std::to_string(number) + ", please enter your name: ");
    } while (!isOneWord(name) || name == other.name);

    std::string answer;
    do {
        answer = ask(name + ", please enter the character you want to use for your piece: ");
    } while (answer.size() != 1 || answer[0] == '*' || sameLetter(answer[0], other.piece));
    piece = answer[0];
}

int Player::chooseColumn(const Board& board) const {
    int column;
    do {
        column = parseColumn(ask(name + ", please enter a column to play in: "));
    } while (!board.canPlay(column));
    return column;
}

void play(int rows, int columns, int n) {
    Player players[2];
    players[0].introduce(1, players[1]);
    players[1].introduce(2, players[0]);

    Board board(rows, columns);
    board.display();
    for (int turn = 0; !board.isFull(); turn = 1 - turn) {
        int column = players[turn].chooseColumn(board);
        int row = board.drop(column, players[turn].getPiece());
        board.display();
        if (board.winsAt(row, column, n)) {
            std::cout << players[turn].getName() << " won the game!" << std::endl;
            return;
        }
    }
    std::cout << "Tie game." << std::endl;
}

}  // namespace ConnectNGame
