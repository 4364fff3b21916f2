odr_add_library(odrProject
  BuildFolder.cpp
  Compiler.cpp
  Database.cpp
  FileApiTargets.cpp
  Flags.cpp
  MakefileTargets.cpp
  NinjaFile.cpp
  NinjaTargets.cpp
  Options.cpp
  PathSet.cpp
  Paths.cpp
  Programs.cpp
  Project.cpp
  Settings.cpp
  Shell.cpp
  Targets.cpp
  TextFile.cpp
  LINK odrClang ${CMAKE_DL_LIBS})

set_source_files_properties(Compiler.cpp PROPERTIES COMPILE_DEFINITIONS
  "ODR_TIDY_LLVM_BINARY_DIR=\"${LLVM_TOOLS_BINARY_DIR}\";ODR_TIDY_LLVM_LIBRARY_DIR=\"${LLVM_LIBRARY_DIR}\"")
