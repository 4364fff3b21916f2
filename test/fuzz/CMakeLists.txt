# The libFuzzer targets, for a build whose flags have -fsanitize=fuzzer-no-link.
if(NOT CMAKE_CXX_FLAGS MATCHES fuzzer-no-link)
  return()
endif()

foreach(fuzzer DecoderFuzzer AnalysisFuzzer)
  add_executable(${fuzzer} ${fuzzer}.cpp)
  target_link_libraries(${fuzzer} PRIVATE odr_analysis odr_report)
  target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
endforeach()
