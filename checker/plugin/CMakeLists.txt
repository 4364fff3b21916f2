add_library(odr-tidy-plugin MODULE Isolation.cpp Plugin.cpp Warnings.cpp)
target_link_libraries(odr-tidy-plugin PRIVATE odrAnalysis odrExtract odrLinked odrReport)
set_target_properties(odr-tidy-plugin PROPERTIES
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON
  INSTALL_RPATH "${LLVM_LIBRARY_DIR}"
  # Only this version of Clang can load it.
  ODR_TIDY_CLANG_VERSION ${LLVM_VERSION_MAJOR}
  EXPORT_PROPERTIES ODR_TIDY_CLANG_VERSION)
add_library(odr-tidy::odr-tidy-plugin ALIAS odr-tidy-plugin)

if(top_level)
  install(TARGETS odr-tidy-plugin EXPORT odr-tidy-targets
    LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
endif()
