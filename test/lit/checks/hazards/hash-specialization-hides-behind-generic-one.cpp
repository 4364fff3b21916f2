// std::hash has a partial specialization for pointers. Only index.cpp sees the
// explicit one for Asset*, so the two files look in different buckets.
// EXPECT: odr-missing-specialization hash<Asset
// RUN: %unpack
// RUN: %exits 1 odr-tidy -p build | FileCheck %s --implicit-check-not=warning:
// CHECK: main.cpp:4:12: warning: 'std::hash<Asset *>' comes from a partial specialization in main.cpp but from an explicit specialization in index.cpp [odr-missing-specialization]
// CHECK: asset_hash.h:5:25: note: main.cpp does not see this specialization
// CHECK: main.cpp:2:1: note: include "asset_hash.h" here
//--- asset.h
#pragma once
#include <unordered_set>
struct Asset { unsigned id; };
using AssetSet = std::unordered_set<Asset *>;
void remember(AssetSet &set, Asset *asset);
//--- asset_hash.h
#pragma once
#include <functional>
struct Asset;
unsigned idOf(const Asset *asset);
template <> struct std::hash<Asset *> {
  std::size_t operator()(Asset *asset) const noexcept { return idOf(asset); }
};
//--- index.cpp
#include "asset_hash.h"
#include "asset.h"
unsigned idOf(const Asset *asset) { return asset->id; }
void remember(AssetSet &set, Asset *asset) { set.insert(asset); }
//--- main.cpp
#include "asset.h"
int main() {
  Asset asset{7};
  AssetSet set;
  remember(set, &asset);
  return set.count(&asset) == 1 ? 0 : 1;
}
