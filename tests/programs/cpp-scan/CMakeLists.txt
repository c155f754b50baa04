cmake_minimum_required(VERSION 3.10)
project(ConnectN LANGUAGES CXX)

add_executable(ConnectN main.cpp Board.cpp Board.h Player.h)
set_target_properties(ConnectN PROPERTIES CXX_STANDARD 11)
target_compile_options(ConnectN PRIVATE -Wall)
