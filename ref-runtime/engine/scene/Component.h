// A piece of behaviour that belongs to an actor.
#ifndef ENGINE_SCENE_COMPONENT_H
#define ENGINE_SCENE_COMPONENT_H

#include "physics/Air.h"
#include "scene/Fields.h"
#include "scene/SceneObject.h"

namespace engine {

class Actor;

/// The stages of a step, in order. Within one, components run in scene order.
enum class System { Weather, Pilots, Forces, Motion, Cameras, Trees };

/// What the components of one step share.
struct Tick {
  double Time = 0; ///< At the start of the step.
  double Step = 0;
  Air Around;
};

class Component : public SceneObject {
public:
  Component() = default;
  /// The copy belongs to no actor.
  Component(const Component &Other) : SceneObject(Other) {}
  Component &operator=(const Component &) = delete;

  virtual System system() const = 0;
  virtual void update(Tick &Now) = 0;
  /// Shows \p Visitor all that is saved, every link included.
  virtual void describe(Fields &Visitor) = 0;
  /// A member-wise copy. Its links still point where this one's do.
  virtual Ref<Component> copy() const = 0;

  /// The pose of the actor that holds this. Without one, the origin.
  Pose worldPose() const;
  void setWorldPose(const Pose &InWorld);

private:
  friend class Actor;
  WeakRef<Actor> Owner;
};

/// Supplies what follows from the class: `Self::Type`, its stage and copying.
template <class Self, System Stage, class Base = Component>
class ComponentOf : public Base {
public:
  const char *type() const override { return Self::Type; }
  System system() const override { return Stage; }
  Ref<Component> copy() const override {
    return mmake<Self>(static_cast<const Self &>(*this));
  }

private:
  friend Self;
  ComponentOf() = default;
};

} // namespace engine

#endif
