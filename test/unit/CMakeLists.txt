# Each folder here tests the checker library of the same name.
find_package(GTest REQUIRED)

foreach(part Summary Analysis Project Scan Report Fix Linked)
  string(TOLOWER ${part} folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(sources)
    add_executable(odr${part}Tests ${sources})
    target_link_libraries(odr${part}Tests PRIVATE odr${part} GTest::gtest_main)
    # Optimizing the tests would take longer than running them.
    target_compile_options(odr${part}Tests PRIVATE -O0)
    set_target_properties(odr${part}Tests PROPERTIES
      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_test(NAME unit.${folder} COMMAND odr${part}Tests)
  endif()
endforeach()
