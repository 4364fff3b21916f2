find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

foreach(suite lit unit integration differential cross-check fuzz)
  add_subdirectory(${suite})
endforeach()
