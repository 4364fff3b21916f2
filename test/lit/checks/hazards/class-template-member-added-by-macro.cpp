// NDEBUG removes a member of a class template. Its instantiations and their holder
// differ for that one reason.
// EXPECT: odr-conflicting-definition Cursor
// FLAGS release.cpp: -DNDEBUG
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: cursor.h:2:27: warning: 'Cursor' has field 'owner' of type 'const void *' in main.cpp but not in release.cpp because of macro 'NDEBUG', so 'Editor' is 32 bytes in one and 16 in the other [odr-conflicting-definition]
// CHECK: cursor.h:4:15: note: the first difference is here in main.cpp
// CHECK: cursor.h:2:27: note: 'NDEBUG' is not defined in main.cpp
// CHECK: cursor.h:2:27: note: release.cpp gets 'NDEBUG' as '1' from its command line
// CHECK: cursor.h:8:48: note: 'Editor::marks' is at offset 16 in main.cpp and at 8 in release.cpp
//--- cursor.h
#pragma once
template <class T> struct Cursor {
#ifndef NDEBUG
  const void *owner;
#endif
  T *position;
};
struct Editor { Cursor<char> text; Cursor<int> marks; };
unsigned long editorBytes();
//--- release.cpp
#include "cursor.h"
unsigned long editorBytes() { return sizeof(Editor); }
//--- main.cpp
#include "cursor.h"
int main() { return editorBytes() == sizeof(Editor) ? 0 : 1; }
