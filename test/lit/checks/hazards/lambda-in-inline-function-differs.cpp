// The difference is inside a lambda in a method. It is reported once, at the method.
// EXPECT: odr-conflicting-definition price
// FLAGS shop.cpp: -DTAX=20
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: cart.h:7:7: warning: 'Cart::price' has one body in main.cpp and another in shop.cpp because of macro 'TAX' [odr-conflicting-definition]
// CHECK: cart.h:8:5: note: the first difference is here
// CHECK: cart.h:3:9: note: main.cpp gets 'TAX' as '0' here
// CHECK: cart.h:7:7: note: shop.cpp gets 'TAX' as '20' from its command line
//--- cart.h
#pragma once
#ifndef TAX
#define TAX 0
#endif
struct Cart {
  int net = 100;
  int price() const {
    auto taxed = [](int amount) { return amount + amount * TAX / 100; };
    return taxed(net);
  }
};
//--- shop.cpp
#include "cart.h"
int shopPrice() { return Cart().price(); }
//--- main.cpp
#include "cart.h"
int shopPrice();
int main() { return Cart().price() == 100 && shopPrice() == 120 ? 0 : 1; }
