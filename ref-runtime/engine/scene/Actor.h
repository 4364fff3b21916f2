// A node of the scene: a pose, components and children.
#ifndef ENGINE_SCENE_ACTOR_H
#define ENGINE_SCENE_ACTOR_H

#include "scene/Component.h"

#include <vector>

namespace engine {

/// An actor owns its components and children. They refer back to it weakly.
class Actor final : public SceneObject {
public:
  static constexpr const char *Type = "actor";

  Actor();
  Actor(const Actor &) = delete;
  Actor &operator=(const Actor &) = delete;
  ~Actor() override;

  const char *type() const override { return Type; }

  /// Takes \p Child from its present parent, if any. Throws
  /// std::invalid_argument if it is this actor or an ancestor.
  void addChild(Ref<Actor> Child);
  void removeChild(Actor &Child);
  /// Takes \p Added from the actor that holds it, if any.
  void addComponent(Ref<Component> Added);

  Ref<Actor> parent() const;
  const std::vector<Ref<Actor>> &children() const { return Children; }
  const std::vector<Ref<Component>> &components() const { return Components; }

  /// This actor, its components, and then the same for each child.
  std::vector<SceneObject *> objects();

  /// The first T among objects(), or null.
  template <class T> Ref<T> find() {
    for (SceneObject *Object : objects())
      if (auto *Found = dynamic_cast<T *>(Object))
        return Ref<T>(Found);
    return nullptr;
  }

  /// A deep copy without a parent. It is named \p CopyId, and an object inside
  /// that is named "wing" becomes "CopyId/wing", or nameless if CopyId is
  /// empty.
  Ref<Actor> instantiate(const std::string &CopyId) const;

  Pose worldPose() const;
  void setWorldPose(const Pose &InWorld);

  /// Relative to the parent.
  Pose Local;

private:
  void collect(std::vector<SceneObject *> &Into);

  WeakRef<Actor> Parent;
  std::vector<Ref<Actor>> Children;
  std::vector<Ref<Component>> Components;
};

} // namespace engine

#endif
