find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

foreach(suite lit unit integration differential cross-check)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${suite}/CMakeLists.txt)
    add_subdirectory(${suite})
  endif()
endforeach()
