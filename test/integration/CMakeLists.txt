# Each test_*.py is a unittest file that drives the built programs. Each
# slow_*.py is one that needs heavy set-up, and runs under ./dev test --slow.
file(GLOB scripts CONFIGURE_DEPENDS test_*.py slow_*.py)

foreach(script ${scripts})
  get_filename_component(name ${script} NAME_WE)
  string(REGEX MATCH "^(test|slow)_(.*)" name ${name})
  set(name integration.${CMAKE_MATCH_2})
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${script})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
    "ODR_TIDY_BUILD=${PROJECT_BINARY_DIR};ODR_TIDY_LLVM_BIN=${LLVM_TOOLS_BINARY_DIR}")
  if(CMAKE_MATCH_1 STREQUAL slow)
    set_tests_properties(${name} PROPERTIES LABELS slow)
  endif()
endforeach()
