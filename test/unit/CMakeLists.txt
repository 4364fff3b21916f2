# Each folder here tests the checker library of the same name.
find_package(GTest REQUIRED)

foreach(folder ${ODR_TIDY_LAYERS})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(sources)
    add_executable(odr_${folder}_tests ${sources})
    target_link_libraries(odr_${folder}_tests PRIVATE odr_${folder} GTest::gtest_main)
    # Optimizing the tests would take longer than running them.
    target_compile_options(odr_${folder}_tests PRIVATE -O0)
    set_target_properties(odr_${folder}_tests PROPERTIES
      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_test(NAME unit.${folder} COMMAND odr_${folder}_tests)
  endif()
endforeach()
