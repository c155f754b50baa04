#pragma once

#include <string>

namespace ConnectNGame
{
    class Player
    {
    public:
        std::string name;
        char piece = '\0';
    };
}
