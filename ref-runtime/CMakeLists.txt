# The refs runtime. Configures on its own, without LLVM, or as a subdirectory.
cmake_minimum_required(VERSION 3.21)
project(refs VERSION 1.0.0 LANGUAGES CXX)

include(GNUInstallDirs)

option(REFS_BUILD_TESTS "Build the tests of the runtime" ${PROJECT_IS_TOP_LEVEL})
option(REFS_BUILD_EXAMPLES "Build the examples of the runtime" ${PROJECT_IS_TOP_LEVEL})
option(REFS_BUILD_ENGINE "Build the demo engine" ${PROJECT_IS_TOP_LEVEL})

add_library(refs-runtime INTERFACE)
add_library(refs::runtime ALIAS refs-runtime)
target_compile_features(refs-runtime INTERFACE cxx_std_17)
target_include_directories(refs-runtime INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

if(REFS_BUILD_TESTS)
  enable_testing()
endif()
if(REFS_BUILD_ENGINE AND EXISTS ${PROJECT_SOURCE_DIR}/engine/CMakeLists.txt)
  add_subdirectory(engine)
endif()
