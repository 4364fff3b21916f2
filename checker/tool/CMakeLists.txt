add_executable(odr-tidy
  Command.cpp CommandLine.cpp Console.cpp Main.cpp OpenSource.cpp OutputFiles.cpp)
target_link_libraries(odr-tidy PRIVATE ${ODR_TIDY_BELOW_tool})
target_compile_definitions(odr-tidy PRIVATE ODR_TIDY_VERSION="${PROJECT_VERSION}")
# An LLVM outside the loader's path must still be found after installing.
set_target_properties(odr-tidy PROPERTIES INSTALL_RPATH "${LLVM_LIBRARY_DIR}")
add_executable(odr-tidy::odr-tidy ALIAS odr-tidy)
