// Objects for other platforms carry summaries too, and lld keeps them.
// RUN: %unpack
// RUN: for target in aarch64-linux-gnu powerpc-linux-gnu armv7-linux-gnueabihf x86_64-w64-mingw32 \
// RUN:     arm64-apple-macos12 x86_64-pc-windows-msvc; do \
// RUN:   mkdir $target && \
// RUN:   (cd $target && clang++ --target=$target -fplugin=%plugin -c ../main.cpp ../wide.cpp) && \
// RUN:   llvm-ar rc $target/wide.a $target/wide.o && \
// RUN:   %exits 1 odr-tidy --linked $target/main.o $target/wide.a | FileCheck %s || exit 1; \
// RUN: done

// RUN: cd %t/powerpc-linux-gnu && ld.lld -e main main.o wide.o -o app
// RUN: %exits 1 odr-tidy --linked app | FileCheck %s

// RUN: cd %t/arm64-apple-macos12 && mkdir lib
// RUN: ld64.lld -arch arm64 -platform_version macos 12 12 -dead_strip -dylib wide.o \
// RUN:   -install_name @rpath/libwide.dylib -o lib/libwide.dylib
// RUN: ld64.lld -arch arm64 -platform_version macos 12 12 -dead_strip -fixup_chains main.o lib/libwide.dylib \
// RUN:   -rpath @executable_path/lib -o app
// RUN: %exits 1 odr-tidy --linked app | FileCheck %s

// RUN: cd %t/x86_64-pc-windows-msvc
// RUN: lld-link /dll /noentry /export:frame wide.o /out:wide.dll
// RUN: lld-link /entry:main main.o wide.lib /out:app.exe
// RUN: %exits 1 odr-tidy --linked app.exe | FileCheck %s

// CHECK: warning: 'Ref<Actor>' comes from the primary template in main.cpp but from an explicit specialization in wide.cpp

// RUN: cd %t && clang++ --target=wasm32 -fplugin=%plugin -c main.cpp 2>&1 | FileCheck %s --check-prefix=WASM
// WASM: warning: odr-tidy cannot put a summary in an object for 'wasm32

//--- ref.h
template <class T> struct Ref { T *p; };
struct Actor {};
//--- scene.h
struct Scene { Ref<Actor> hero; int frame; };
extern "C" int frame(Scene &);
//--- wide.cpp
#include "ref.h"
template <> struct Ref<Actor> { Actor *p; long id; };
#include "scene.h"
int frame(Scene &s) { return s.frame; }
//--- main.cpp
#include "ref.h"
#include "scene.h"
Scene scene;
int main() { return frame(scene); }
