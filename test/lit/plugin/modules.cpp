// A module unit that is compiled in one step gets a summary. One made from a .pcm
// has none, and the check says so.
// RUN: %unpack
// RUN: clang++ -std=c++20 -fplugin=%plugin -c box.cppm -fmodule-output=box.pcm \
// RUN:   %if llvm-19 %{ -fexperimental-modules-reduced-bmi %} \
// RUN:   %if llvm-20 %{ -fmodules-reduced-bmi %} %if llvm-21 %{ -fmodules-reduced-bmi %}
// RUN: clang++ -std=c++20 -fplugin=%plugin -c main.cpp -fmodule-file=box=box.pcm
// RUN: clang++ main.o box.o -o app && odr-tidy --linked app 2>&1 | FileCheck %s --check-prefix=ONE
// ONE: no findings in 2 translation units of 1 program{{$}}

// RUN: clang++ -std=c++20 -fplugin=%plugin --precompile box.cppm
// RUN: clang++ -std=c++20 -fplugin=%plugin -c box.pcm
// RUN: %exits 2 odr-tidy --linked box.o 2>&1 | FileCheck %s --check-prefix=TWO
// TWO: 'box.o' has no summaries

//--- box.cppm
export module box;
export template <class T> struct Box { T value; };
//--- main.cpp
import box;
int main() { return Box<int>{0}.value; }
