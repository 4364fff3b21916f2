# odr_add_library(NAME SOURCES... LINK LIBRARIES...)
# One folder of the checker. The libraries are position-independent because the
# clang-tidy module and the compiler plugin are made of them.
function(odr_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" LINK)
  add_library(${name} STATIC ${arg_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PUBLIC odrLLVM ${arg_LINK})
  set_target_properties(${name} PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)
endfunction()
