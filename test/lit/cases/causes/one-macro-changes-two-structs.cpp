// One -D flag, given to one file, changes two structs of one header. That is one cause.
// EXPECT: odr-conflicting-definition API_CONST
// FLAGS plugin.cpp: -DAPI_CONST=const
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: api.h:5:8: warning: 'Task' has field 'run' of type 'int (*)(char *)' in main.cpp but field 'run' of type 'int (*)(const char *)' in plugin.cpp because of macro 'API_CONST' [odr-conflicting-definition]
// CHECK: api.h:3:9: note: main.cpp gets 'API_CONST' here
// CHECK: api.h:5:8: note: plugin.cpp gets 'API_CONST' as 'const' from its command line
// CHECK: api.h:6:8: note: with the same cause: 'Callback'
// CHECK: note: make all files of the program agree on 'API_CONST'
//--- api.h
#pragma once
#ifndef API_CONST
#define API_CONST
#endif
struct Task { int (*run)(API_CONST char *); };
struct Callback { API_CONST char *data; };
//--- plugin.cpp
#include "api.h"
int plugin(Task *task, Callback *callback) { return task->run(callback->data); }
//--- main.cpp
#include "api.h"
int plugin(Task *, Callback *);
int main() {
  Task task{[](char *) { return 0; }};
  Callback callback{nullptr};
  return plugin(&task, &callback);
}
