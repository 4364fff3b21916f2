// A gated partial is under an #ifdef in a header that main.cpp has already read,
// so the probe has to declare it. It would be chosen for Mode.
// EXPECT: odr-missing-specialization Cell<Mode
// FLAGS one.cpp: -DMODULAR
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:2:21: warning: 'Cell<Mode>' comes from the primary template in main.cpp, but a partial specialization that one.cpp sees would be chosen, because of macro 'MODULAR' (latent) [odr-missing-specialization]
// CHECK: cell.h:6:27: note: main.cpp does not see this specialization
// CHECK: cell.h:6:27: note: one.cpp gets 'MODULAR' as '1' from its command line
//--- cell.h
#pragma once
enum class Mode { only };
int operator%(Mode, Mode);
template <class T, class = void> struct Cell { char a; };
#ifdef MODULAR
template <class T> struct Cell<T, decltype(void(T() % T()))> { long b; };
#endif
//--- one.cpp
#include "cell.h"
int one() { return sizeof(Cell<int>); }
//--- main.cpp
#include "cell.h"
int main() { return sizeof(Cell<Mode>); }
