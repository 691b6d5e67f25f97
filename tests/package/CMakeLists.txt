# A CMake project that uses an installed Weft.
cmake_minimum_required(VERSION 3.13)
project(consumer C)
enable_testing()

find_package(Weft 1.0 REQUIRED COMPONENTS sdl2 import render)

foreach(client canvas:weft window:sdl2 import:import)
  string(REPLACE ":" ";" client ${client})
  list(GET client 0 name)
  list(GET client 1 library)
  add_executable(${name} ../compat/client_${name}.c)
  target_link_libraries(${name} Weft::${library})
  add_test(NAME ${name} COMMAND ${name} ${CMAKE_CURRENT_BINARY_DIR})
endforeach()

add_executable(game ../dropin/game.c)
target_link_libraries(game Weft::render)
add_test(NAME game COMMAND game)
set_tests_properties(game PROPERTIES PASS_REGULAR_EXPRESSION "weft ff0000")
