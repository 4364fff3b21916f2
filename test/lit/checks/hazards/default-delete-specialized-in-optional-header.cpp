// std::unique_ptr<Socket> closes the socket in one file and deletes it in the other.
// EXPECT: odr-missing-specialization default_delete<Socket
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:4:27: warning: 'std::default_delete<Socket>' comes from the primary template in main.cpp but from an explicit specialization in pool.cpp [odr-missing-specialization]
// CHECK: socket_delete.h:3:25: note: main.cpp does not see this specialization
// CHECK: main.cpp:2:1: note: include "socket_delete.h" here
//--- socket.h
#pragma once
#include <memory>
struct Socket { int descriptor; };
void close(Socket *socket);
//--- socket_delete.h
#pragma once
#include "socket.h"
template <> struct std::default_delete<Socket> {
  void operator()(Socket *socket) const { close(socket); }
};
//--- pool.cpp
#include "socket_delete.h"
void close(Socket *socket) { socket->descriptor = -1; }
void drop(std::unique_ptr<Socket> &socket) { socket.reset(); }
//--- main.cpp
#include "socket.h"
void drop(std::unique_ptr<Socket> &socket);
int main() {
  std::unique_ptr<Socket> socket(new Socket{3});
  drop(socket);
}
