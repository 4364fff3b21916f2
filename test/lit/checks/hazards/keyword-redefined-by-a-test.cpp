// A test makes private members public, and another file does not.
// EXPECT: odr-conflicting-definition Account
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: account.h:1:7: warning: 'Account' has field 'balance' of type 'long', which is public in account_test.cpp but private in main.cpp because of macro 'private' [odr-conflicting-definition]
// CHECK: account.h:5:8: note: the first difference is here
// CHECK: account_test.cpp:1:9: note: account_test.cpp gets 'private' as 'public' here
// CHECK: account.h:1:7: note: 'private' is not defined in main.cpp
// CHECK: note: do not define the keyword 'private' as a macro
//--- account.h
class Account {
public:
  long id;
private:
  long balance;
};
//--- account_test.cpp
#define private public
#include "account.h"
//--- main.cpp
#include "account.h"
int main() {}
