// How a component shows its saved state to loading, saving and copying.
#ifndef ENGINE_SCENE_FIELDS_H
#define ENGINE_SCENE_FIELDS_H

#include "physics/Pose.h"

#include <string>
#include <vector>

namespace engine {

struct AssetField;
struct LinkField;

/// The values that a number may take, ends included.
struct Range {
  double Min = -1e9, Max = 1e9;
  bool Whole = false;

  bool holds(double Value) const;
  /// Such as "a number from 0 to 1".
  std::string describe() const;
};

constexpr Range AnyNumber, Positive{1e-3, 1e9}, NotNegative{0, 1e9};

enum class Need { Optional, Required };

/// A visitor. Each member does nothing unless it is overridden.
class Fields {
public:
  virtual ~Fields() = default;

  virtual void number(const char * /*Name*/, double &, const Range &) {}
  virtual void vector(const char * /*Name*/, Vec3 &, const Range &) {}
  /// An index into \p Choices, or -1 until it is set. It is always required.
  virtual void choice(const char * /*Name*/, int &,
                      const std::vector<std::string> & /*Choices*/) {}
  virtual void link(const char * /*Name*/, const LinkField &, Need) {}
  virtual void asset(const char * /*Name*/, const AssetField &) {}
};

} // namespace engine

#endif
