# Finds the LLVM and Clang to build against: the newest supported one, unless
# ODR_TIDY_LLVM_VERSION or LLVM_DIR names another.

set(ODR_TIDY_LLVM_VERSION "" CACHE STRING "Major version of LLVM to use, 19 to 22")

set(versions 22 21 20 19)
if(ODR_TIDY_LLVM_VERSION)
  set(versions ${ODR_TIDY_LLVM_VERSION})
endif()
list(TRANSFORM versions PREPEND /usr/lib/llvm- OUTPUT_VARIABLE prefixes)

find_package(LLVM CONFIG QUIET HINTS ${prefixes})
if(LLVM_FOUND)
  find_library(ODR_TIDY_CLANG_LIBRARY clang-cpp
    HINTS ${LLVM_LIBRARY_DIRS} NO_DEFAULT_PATH)
endif()
if(NOT LLVM_FOUND OR NOT LLVM_VERSION_MAJOR IN_LIST versions OR NOT ODR_TIDY_CLANG_LIBRARY)
  list(GET versions 0 wanted)
  unset(LLVM_DIR CACHE)
  message(FATAL_ERROR "odr-tidy needs the development files of LLVM and Clang 19 to 22. "
    "On Debian install llvm-${wanted}-dev, libclang-${wanted}-dev and libclang-cpp${wanted}-dev; "
    "elsewhere set LLVM_DIR.")
endif()
message(STATUS "Using LLVM ${LLVM_PACKAGE_VERSION} in ${LLVM_INSTALL_PREFIX}")

add_library(odrLLVM INTERFACE)
target_include_directories(odrLLVM SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_include_directories(odrLLVM INTERFACE ${PROJECT_SOURCE_DIR}/checker)
target_compile_options(odrLLVM INTERFACE -fno-exceptions
  $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>)
target_link_libraries(odrLLVM INTERFACE LLVM)

add_library(odrClang INTERFACE)
target_link_libraries(odrClang INTERFACE ${ODR_TIDY_CLANG_LIBRARY} odrLLVM)
