// One file has JSON_DIAGNOSTICS, and a project's struct holds a json. Needs nlohmann-json3-dev.
// EXPECT: odr-conflicting-definition
// A compiler with a sysroot of its own does not look in /usr/include.
// FLAGS config.cpp: -idirafter /usr/include -DJSON_DIAGNOSTICS=1
// FLAGS main.cpp: -idirafter /usr/include
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: config.h:3:8: warning: 'Config' has field 'root' of type 'nlohmann::json', which involves 'nlohmann::json_abi_diag_v3_11_2' in config.cpp but 'nlohmann::json_abi_v3_11_2' in main.cpp because of macro 'JSON_DIAGNOSTICS', so it is 32 bytes in one and 24 in the other [odr-conflicting-definition]
// CHECK: config.h:4:18: note: the first difference is here
// CHECK: config.h:3:8: note: config.cpp gets 'JSON_DIAGNOSTICS' as '1' from its command line
// CHECK: config.h:3:8: note: 'JSON_DIAGNOSTICS' is not defined in main.cpp
// CHECK: config.h:5:8: note: 'Config::version' is at offset 24 in config.cpp and at 16 in main.cpp
// CHECK: note: make all files of the program agree on 'JSON_DIAGNOSTICS'
//--- config.h
#pragma once
#include <nlohmann/json.hpp>
struct Config {
  nlohmann::json root;
  long version;
};
long versionOf(const Config &config);
//--- config.cpp
#include "config.h"
long versionOf(const Config &config) { return config.version; }
//--- main.cpp
#include "config.h"
int main() {
  static Config configs[2];
  configs[0].version = 3;
  return versionOf(configs[0]) == 3 ? 0 : 1;
}
