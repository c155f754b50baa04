cmake_minimum_required(VERSION 3.10)
project(ConnectN CXX)

set(CMAKE_CXX_STANDARD 11)
add_executable(ConnectN main.cpp Game.cpp)
