if(NOT EXISTS ${LLVM_INCLUDE_DIR}/clang-tidy/ClangTidyCheck.h)
  message(WARNING "The headers of clang-tidy are not in ${LLVM_INCLUDE_DIR}, "
    "so libodr-tidy-checks.so will not be built")
  return()
endif()

odr_add_library(tidy Emitter.cpp InputWatcher.cpp LocateUnit.cpp Session.cpp TidyInvocation.cpp)

# Module.cpp keeps default visibility, since LLVM's registries are templates
# whose state it must share with clang-tidy.
add_library(odr-tidy-checks MODULE Module.cpp)
target_link_libraries(odr-tidy-checks PRIVATE odr_tidy)
set_target_properties(odr-tidy-checks PROPERTIES INSTALL_RPATH "${LLVM_LIBRARY_DIR}")
add_library(odr-tidy::odr-tidy-checks ALIAS odr-tidy-checks)
if(top_level)
  install(TARGETS odr-tidy-checks EXPORT odr-tidy-targets DESTINATION ${CMAKE_INSTALL_LIBDIR})
endif()
