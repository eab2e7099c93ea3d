# A small program that is slow to build on purpose. scripts/record-example-build records it.
cmake_minimum_required(VERSION 3.16)
project(shop CXX)
set(CMAKE_CXX_STANDARD 17)
add_executable(shop basket.cpp main.cpp prices.cpp receipt.cpp search.cpp tables.cpp)
