#include <cstdlib>

#include "Game.h"

int main(int argc, char* argv[]) {
    if (argc != 4) {
        return 1;
    }
    ConnectNGame::play(std::atoi(argv[1]), std::atoi(argv[2]), std::atoi(argv[3]));
    return 0;
}
