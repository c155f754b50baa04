#include <cctype>
#include <cstdlib>
#include <iostream>

#include "Board.h"
#include "Player.h"

namespace ConnectNGame
{
    // Reads the next line that is not empty. Returns false if it has a second word.
    bool readWord(std::string& word)
    {
        if (!(std::cin >> word))
            std::exit(1);
        bool alone = true;
        for (char c; std::cin.get(c) && c != '\n';)
            alone = alone && std::isspace(static_cast<unsigned char>(c));
        return alone;
    }

    char upper(char c)
    {
        return std::toupper(static_cast<unsigned char>(c));
    }

    Player askPlayer(int number, const Player& rival)
    {
        Player player;
        do
            std::cout << "Player " << number << ", please enter your name: ";
        while (!readWord(player.name) || player.name == rival.name);

        std::string word;
        do
            std::cout << player.name << ", please enter the character you want to use for your piece: ";
        while (!readWord(word) || word.size() > 1 || word == "*" || upper(word[0]) == upper(rival.piece));
        player.piece = word[0];
        return player;
    }

    void takeTurn(Board& board, const Player& player)
    {
        while (true)
        {
            std::cout << player.name << ", please enter a column to play in: ";
            std::string word;
            if (!readWord(word))
                continue;
            char* rest;
            long column = std::strtol(word.c_str(), &rest, 10);
            if (*rest == '\0' && board.place(column, player.piece))
                return;
        }
    }

    void playGame(int height, int width, int length)
    {
        Player first = askPlayer(1, Player());
        Player second = askPlayer(2, first);
        Board board(height, width);
        board.print();
        for (int move = 0; move < height * width; move++)
        {
            const Player& mover = move % 2 == 0 ? first : second;
            takeTurn(board, mover);
            board.print();
            if (board.hasLine(mover.piece, length))
            {
                std::cout << mover.name << " won the game!\n";
                return;
            }
        }
        std::cout << "Tie game.\n";
    }
}

int main(int argc, char** argv)
{
    if (argc != 4)
    {
        std::cerr << "Usage: ConnectN ROWS COLUMNS N\n";
        return 1;
    }
    ConnectNGame::playGame(std::atoi(argv[1]), std::atoi(argv[2]), std::atoi(argv[3]));
}
