# odr_tidy_check_linked(TARGET [ARGS ARGUMENT...])
# Compiles TARGET and the libraries that it links with the plugin, and fails the
# build if odr-tidy has a finding in the result. See docs/plugin.md.
function(odr_tidy_check_linked target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" ARGS)
  if(DEFINED arg_UNPARSED_ARGUMENTS OR NOT TARGET ${target})
    message(FATAL_ERROR "usage: odr_tidy_check_linked(TARGET [ARGS ARGUMENT...]), "
      "after the target is added")
  endif()
  get_target_property(type ${target} TYPE)
  if(NOT type MATCHES "^(EXECUTABLE|(STATIC|SHARED|MODULE)_LIBRARY)$")
    message(FATAL_ERROR "odr_tidy_check_linked: '${target}' is not linked into a file; "
      "name an executable or a library that uses it")
  endif()
  get_target_property(version odr-tidy::odr-tidy-plugin ODR_TIDY_CLANG_VERSION)
  if(NOT "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}" MATCHES "^Clang ${version}\\.")
    message(FATAL_ERROR "odr_tidy_check_linked needs Clang ${version}, but the compiler is "
      "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}; "
      "odr_tidy_add_check works with any compiler")
  endif()

  add_custom_command(TARGET ${target} POST_BUILD
    COMMAND odr-tidy::odr-tidy --linked $<TARGET_FILE:${target}> ${arg_ARGS}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    VERBATIM)
  # An imported target is known only in the folder that found it.
  get_target_property(imported odr-tidy::odr-tidy-plugin IMPORTED)
  set(plugin $<TARGET_FILE:odr-tidy-plugin>)
  if(imported)
    get_target_property(plugin odr-tidy::odr-tidy-plugin LOCATION)
  endif()
  # The libraries may be added, and linked, further down.
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]]
    CALL _odr_tidy_use_plugin [[${target}]] [[${plugin}]])")
endfunction()

function(_odr_tidy_use_plugin target plugin)
  get_target_property(original ${target} ALIASED_TARGET)
  if(original)
    set(target ${original})
  endif()
  get_property(done GLOBAL PROPERTY _odr_tidy_plugin_users)
  if(target IN_LIST done)
    return()
  endif()
  set_property(GLOBAL APPEND PROPERTY _odr_tidy_plugin_users ${target})

  get_target_property(imported ${target} IMPORTED)
  get_target_property(type ${target} TYPE)
  if(NOT imported AND type MATCHES "^(EXECUTABLE|(STATIC|SHARED|MODULE|OBJECT)_LIBRARY)$")
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-fplugin=${plugin}>")
    if(TARGET odr-tidy-plugin)
      add_dependencies(${target} odr-tidy-plugin)
    endif()
  endif()

  # Generator expressions have no value yet, so any target that one names counts.
  foreach(property LINK_LIBRARIES INTERFACE_LINK_LIBRARIES SOURCES INTERFACE_SOURCES)
    get_property(items TARGET ${target} PROPERTY ${property})
    if(property MATCHES SOURCES)
      string(REGEX MATCHALL "TARGET_OBJECTS:[^>]+" items "${items}")
    endif()
    string(REGEX MATCHALL "[A-Za-z0-9_.+-]+(::[A-Za-z0-9_.+-]+)*" names "${items}")
    foreach(name ${names})
      if(TARGET ${name})
        _odr_tidy_use_plugin(${name} "${plugin}")
      endif()
    endforeach()
  endforeach()
endfunction()
