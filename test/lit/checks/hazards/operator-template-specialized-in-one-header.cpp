// An operator template is specialized inline, with deduced arguments, in a header
// that main.cpp leaves out.
// EXPECT: odr-missing-specialization operator<<
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:5:8: warning: 'operator<< <Flag>' comes from the primary template in main.cpp but from an explicit specialization in save.cpp [odr-missing-specialization]
// CHECK: archive_flag.h:3:29: note: main.cpp does not see this specialization
// CHECK: main.cpp:2:1: note: include "archive_flag.h" here
//--- archive.h
#pragma once
struct Archive { int bytes = 0; };
struct Flag { int on; };
template <class T> Archive &operator<<(Archive &archive, const T &) {
  archive.bytes += sizeof(T);
  return archive;
}
//--- archive_flag.h
#pragma once
#include "archive.h"
template <> inline Archive &operator<<(Archive &archive, const Flag &) {
  ++archive.bytes;
  return archive;
}
//--- save.cpp
#include "archive_flag.h"
void save(Archive &archive) { archive << Flag{1} << 2; }
//--- main.cpp
#include "archive.h"
void save(Archive &archive);
int main() {
  Archive here, there;
  here << Flag{1} << 2;
  save(there);
  return here.bytes == there.bytes ? 0 : 1;
}
