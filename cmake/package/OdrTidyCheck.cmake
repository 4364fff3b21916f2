# odr_tidy_add_check(NAME [ALL | TEST] [PROGRAMS TARGET...] [ARGS ARGUMENT...])
# Adds a target, or a test, that runs odr-tidy on this build. See docs/ci.md.
function(odr_tidy_add_check name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "ALL;TEST" "" "PROGRAMS;ARGS")
  if(DEFINED arg_UNPARSED_ARGUMENTS OR (arg_ALL AND arg_TEST))
    message(FATAL_ERROR "usage: odr_tidy_add_check(NAME [ALL | TEST] "
      "[PROGRAMS TARGET...] [ARGS ARGUMENT...])")
  endif()
  if(NOT CMAKE_EXPORT_COMPILE_COMMANDS)
    message(FATAL_ERROR "odr_tidy_add_check needs a compile database: put "
      "set(CMAKE_EXPORT_COMPILE_COMMANDS ON) before the first target")
  endif()

  list(TRANSFORM arg_PROGRAMS PREPEND --program= OUTPUT_VARIABLE selection)
  if(CMAKE_CONFIGURATION_TYPES AND CMAKE_GENERATOR MATCHES Multi-Config)
    list(APPEND selection --config=$<CONFIG>)
  endif()
  set(run
    COMMAND odr-tidy::odr-tidy -p ${CMAKE_BINARY_DIR} ${selection} ${arg_ARGS}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})

  if(arg_TEST)
    add_test(NAME ${name} ${run})
    return()
  endif()
  set(all "")
  if(arg_ALL)
    set(all ALL)
  endif()
  add_custom_target(${name} ${all} ${run} USES_TERMINAL VERBATIM)
  # Building the programs first makes any headers that they generate.
  if(arg_PROGRAMS)
    add_dependencies(${name} ${arg_PROGRAMS})
  endif()
endfunction()
