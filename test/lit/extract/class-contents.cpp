// RUN: %unpack
// RUN: odr-tidy -p build --dump-summary main.cpp > dump
// RUN: FileCheck %s < dump --implicit-check-not=Private

// CHECK: unit main.cpp
// CHECK-NEXT: version 2, defines main
// CHECK: file scene.h, included at main.cpp:1:10
// CHECK-LABEL: class 'Scene', written, passed in memory, at scene.h:4:8
// CHECK-NEXT: size 20, alignment 4, packing 4 at scene.h:3:1
// CHECK-NEXT: base 'Node', 32 bits at 64, public
// CHECK-NEXT: virtual function 'Scene::draw': 'void', public
// CHECK-NEXT: bit-field 'flags': 'unsigned int', 3 bits at 96, public
// CHECK-NEXT: field 'name': 'char[4]', 32 bits at 104, public
// CHECK-NEXT:   tests WIDE, undefined
// CHECK-NEXT:   expands SIZE = 4
// CHECK-NEXT: method 'Scene::count': 'int', private
// CHECK-NEXT: static member 'Scene::all': 'Scene *', private
// CHECK-NEXT: depends on 'Node'
// CHECK-NEXT: tests WIDE, undefined
// CHECK-NEXT: expands SIZE = 4, from user code at scene.h:1:9

//--- scene.h
#define SIZE 4
struct Node { int id; };
#pragma pack(4)
struct Scene : Node {
  virtual void draw();
  unsigned flags : 3;
#ifndef WIDE
  char name[SIZE];
#endif
private:
  int count() const;
  static Scene *all;
};
//--- main.cpp
#include "scene.h"
namespace { struct Private {}; }
int main() {}
