// -fshort-enums does not touch enums whose underlying type is fixed, nor does an
// opaque declaration conflict with the definition.
// EXPECT: clean
// FLAGS lex.cpp: -fshort-enums
// RUN: %unpack
// RUN: odr-tidy -p build | count 0
//--- token.h
#pragma once
enum class Kind { word, number };
enum Channel : short;
struct Token { Kind kind; Channel channel; };
void lex(Token &token);
//--- lex.cpp
#include "token.h"
enum Channel : short { code, comment };
void lex(Token &token) { token = {Kind::number, comment}; }
//--- main.cpp
#include "token.h"
int main() {
  Token token{};
  lex(token);
  return token.kind == Kind::number ? 0 : 1;
}
