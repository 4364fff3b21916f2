// -fshort-enums shrinks Kind, and with it Token, in one file. One cause.
// EXPECT: odr-conflicting-definition Kind
// FLAGS lex.cpp: -fshort-enums
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: token.h:2:6: warning: 'Kind' has underlying type 'unsigned char' in lex.cpp but underlying type 'unsigned int' in main.cpp because of '-fshort-enums', so 'Token' is 2 bytes in one and 8 in the other [odr-conflicting-definition]
// CHECK: token.h:2:6: note: lex.cpp is compiled with '-fshort-enums'
// CHECK: token.h:3:32: note: 'Token::first' is at offset 1 in lex.cpp and at 4 in main.cpp
//--- token.h
#pragma once
enum Kind { word, number };
struct Token { Kind kind; char first; };
void lex(Token &token);
//--- lex.cpp
#include "token.h"
void lex(Token &token) { token = {number, '7'}; }
//--- main.cpp
#include "token.h"
int main() {
  Token token{};
  lex(token);
  return token.first == '7' ? 0 : 1;
}
