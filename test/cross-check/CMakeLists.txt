add_test(NAME cross-check-rules
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_cross_check.py)
set_tests_properties(cross-check-rules PROPERTIES ENVIRONMENT CXX=${CMAKE_CXX_COMPILER})

# The first variants are one of each kind. `./dev cross-check` makes 30.
add_test(NAME cross-check
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/cross_check.py
    --tool $<TARGET_FILE:odr-tidy> --variants 6)
set_tests_properties(cross-check PROPERTIES LABELS slow PROCESSORS 2 TIMEOUT 900)
