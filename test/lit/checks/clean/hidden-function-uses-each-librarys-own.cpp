// Each shared library keeps its own logLine(), as intended.
// EXPECT: clean
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- CMakeLists.txt
cmake_minimum_required(VERSION 3.20)
project(p CXX)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
add_library(audio SHARED audio.cpp)
add_executable(game main.cpp)
target_link_libraries(game audio)
//--- log.h
static const char *moduleName() { return MODULE; }
inline const char *logLine() { return moduleName(); }
template <class T> const char *logItem(T) { return moduleName(); }
//--- audio.cpp
#define MODULE "audio"
#include "log.h"
const char *play() { return logItem(logLine()); }
//--- main.cpp
#define MODULE "game"
#include "log.h"
int main() { logItem(logLine()); }
