add_executable(odr-tidy
  BuildEvidence.cpp
  CommandLine.cpp
  Console.cpp
  LinkedEvidence.cpp
  Main.cpp
  Verdict.cpp)
target_link_libraries(odr-tidy PRIVATE odrFix odrLinked odrProject odrReport odrScan)
target_compile_definitions(odr-tidy PRIVATE ODR_TIDY_VERSION="${PROJECT_VERSION}")
# An LLVM outside the loader's path must still be found after installing.
set_target_properties(odr-tidy PROPERTIES INSTALL_RPATH "${LLVM_LIBRARY_DIR}")
add_executable(odr-tidy::odr-tidy ALIAS odr-tidy)
