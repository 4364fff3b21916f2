find_package(GTest REQUIRED)
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

add_executable(engine-tests FlightTest.cpp PhysicsTest.cpp SceneTest.cpp)
target_link_libraries(engine-tests PRIVATE engine-demo GTest::gtest_main)
target_compile_definitions(engine-tests PRIVATE
  ENGINE_TEST_INPUTS="${CMAKE_CURRENT_SOURCE_DIR}/Inputs")
# The time goes into the engine, so optimizing the tests only slows the build.
target_compile_options(engine-tests PRIVATE -O0)
set_target_properties(engine-tests PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# A program with the Tracy client listens on the network and broadcasts, so a
# build that has it runs no engine code here. engine-tracy does, in isolation.
if(NOT REFS_ENGINE_TRACY)
  add_test(NAME engine-unit COMMAND engine-tests)
  add_test(NAME engine-flight-demo
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_flight_demo.py)
  set_tests_properties(engine-flight-demo PROPERTIES
    ENVIRONMENT FLIGHT_DEMO=$<TARGET_FILE:flight-demo>)
endif()

add_test(NAME engine-tracy
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_tracy.py)
set_tests_properties(engine-tracy PROPERTIES
  ENVIRONMENT CXX=${CMAKE_CXX_COMPILER} LABELS slow SKIP_RETURN_CODE 77 TIMEOUT 900)
