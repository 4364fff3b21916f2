// One macro changes a class, its constructor, a function that uses it and a class that holds it.
// EXPECT: odr-conflicting-definition Request
// FLAGS finish.cpp: -DTIMED
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: request.h:1:8: warning: 'Request' has field 'started' of type 'long' in finish.cpp but not in main.cpp because of macro 'TIMED', so 'Server' is 32 bytes in one and 16 in the other [odr-conflicting-definition]
// CHECK: request.h:8:8: note: the first difference is here in finish.cpp
// CHECK: request.h:1:8: note: finish.cpp gets 'TIMED' as '1' from its command line
// CHECK: request.h:1:8: note: 'TIMED' is not defined in main.cpp
//--- request.h
struct Request {
  Request() {
#ifdef TIMED
    started = 1;
#endif
  }
#ifdef TIMED
  long started;
#endif
  long status;
};
inline long age(const Request &r) {
#ifdef TIMED
  return r.started;
#else
  return r.status;
#endif
}
template <class T> struct Queue { T items[2]; };
struct Server { Queue<Request> queue; static constexpr unsigned long bytes = sizeof(Request); };
//--- finish.cpp
#include "request.h"
//--- main.cpp
#include "request.h"
int main() {}
