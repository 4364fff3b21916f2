# The quick, fixed seeds. docs/evidence.md says how to run more.
set(tester Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/run.py
  --tool ${PROJECT_BINARY_DIR}/bin/odr-tidy
  --compiler ${LLVM_TOOLS_BINARY_DIR}/clang++
  --work-dir ${CMAKE_CURRENT_BINARY_DIR})

add_test(NAME differential.seeds COMMAND ${tester} --seeds 1-100)
add_test(NAME differential.grown COMMAND ${tester} --seeds 1-5 --grow)
add_test(NAME differential.broken COMMAND ${tester} --seeds 101-140 --broken-bodies)
add_test(NAME differential.delayed COMMAND ${tester} --seeds 141-180 --delayed-templates)

add_test(NAME differential.tester
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_tester.py)
set_tests_properties(differential.tester PROPERTIES ENVIRONMENT
  "ODR_TIDY_BUILD=${PROJECT_BINARY_DIR};ODR_TIDY_LLVM_BIN=${LLVM_TOOLS_BINARY_DIR}")
