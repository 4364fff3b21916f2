//===- LinkGraph.h - Which translation units meet in a program ------------===//

#ifndef ODR_TIDY_SUMMARY_LINKGRAPH_H
#define ODR_TIDY_SUMMARY_LINKGRAPH_H

#include <algorithm>
#include <string>
#include <vector>

namespace odr {

/// The position of a translation unit in the list that is being checked.
using UnitId = unsigned;

/// One result of the static linker, an executable or a shared library, with
/// the units of the static and object libraries that go into it.
struct Image {
  std::string Name;
  std::vector<UnitId> Units;
};

/// What runs in one process: an image and the shared libraries that it loads.
struct Program {
  std::string Name;
  /// Indices into LinkGraph::Images.
  std::vector<unsigned> Images;
  /// A guess, made for want of a link graph. It has no name to report, and two
  /// of its units that both define main() are never compared.
  bool Assumed = false;
};

/// A unit may be in several images. One that is in no program is not checked.
struct LinkGraph {
  std::vector<Image> Images;
  std::vector<Program> Programs;

  static LinkGraph ofOneUnit() {
    return {{{"", {0}}}, {{"", {0}, /*Assumed=*/true}}};
  }

  /// Whether any program is more than a guess.
  bool isKnown() const {
    return std::any_of(Programs.begin(), Programs.end(),
                       [](const Program &P) { return !P.Assumed; });
  }
};

} // namespace odr

#endif
