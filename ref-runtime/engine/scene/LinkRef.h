// A reference to an actor or a component that does not own it.
//
// A link is saved as its target's id. When an actor is copied, a link to
// something inside it is turned to the copy, and any other keeps its target.
//
// This is a class of its own, not a specialization of Ref, so a file that lacks
// this header fails to compile instead of seeing another layout.
#ifndef ENGINE_SCENE_LINKREF_H
#define ENGINE_SCENE_LINKREF_H

#include "scene/SceneObject.h"

namespace engine {

/// A LinkRef of any type, as loading, saving and copying see it.
struct LinkField {
  WeakRef<SceneObject> &Target;
  bool (*Accepts)(const SceneObject &);
  const char *TargetType;
};

/// T may be incomplete where a LinkRef<T> is declared, copied or destroyed.
template <class T> class LinkRef {
public:
  LinkRef() = default;
  LinkRef(const Ref<T> &Object) : Target(Object) {}

  /// Null if there is no target or it has been destroyed.
  Ref<T> lock() const { return refs::static_pointer_cast<T>(Target.lock()); }

  LinkField field() {
    return {Target,
            [](const SceneObject &Object) {
              return dynamic_cast<const T *>(&Object) != nullptr;
            },
            T::Type};
  }

private:
  WeakRef<SceneObject> Target;
};

} // namespace engine

#endif
