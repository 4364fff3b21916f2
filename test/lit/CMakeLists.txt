find_program(ODR_TIDY_LIT NAMES lit lit.py
  HINTS ${LLVM_TOOLS_BINARY_DIR} ${LLVM_INSTALL_PREFIX}/build/utils/lit)
if(NOT ODR_TIDY_LIT)
  message(WARNING "lit was not found, so the test 'lit' will fail; "
    "on Debian install llvm-${LLVM_VERSION_MAJOR}-tools")
endif()

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
set(lit ${Python3_EXECUTABLE} -B ${ODR_TIDY_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR})

add_test(NAME lit COMMAND ${lit} --no-progress-bar)
add_custom_target(check-odr-tidy COMMAND ${lit} USES_TERMINAL)
foreach(tested odr-tidy odr-tidy-checks odr-tidy-plugin)
  if(TARGET ${tested})
    add_dependencies(check-odr-tidy ${tested})
  endif()
endforeach()
