// A world of actors that advances in fixed steps.
#ifndef ENGINE_SCENE_SCENE_H
#define ENGINE_SCENE_SCENE_H

#include "scene/Fields.h"

#include <refs/Ref.h>

#include <string>

namespace engine {

using refs::Ref;

class Actor;

constexpr Range StepRange{1e-4, 0.05}, DurationRange{0, 86400};

class Scene final : public refs::RefCounterable {
public:
  Scene();
  Scene(const Scene &) = delete;
  Scene &operator=(const Scene &) = delete;
  ~Scene();

  /// The nameless parent of the scene's actors. Only its children are saved.
  Actor &root() const;

  /// Runs each system once and moves the clock on by \p Seconds.
  void advance(double Seconds);

  void describe(Fields &Visitor);

private:
  Ref<Actor> Root;

public:
  double Time = 0;
  /// How the scene's author wants it played, in seconds.
  double Step = 0.01, Duration = 60;
  std::string Comment;
};

} // namespace engine

#endif
