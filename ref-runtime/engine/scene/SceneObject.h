// The base of actors and components: whatever a link can point to.
#ifndef ENGINE_SCENE_SCENEOBJECT_H
#define ENGINE_SCENE_SCENEOBJECT_H

#include <refs/Ref.h>

#include <string>

namespace engine {

using refs::Ref;
using refs::WeakRef;

class SceneObject : public refs::RefCounterable {
public:
  virtual ~SceneObject() = default;

  /// The name of the class in files and messages.
  virtual const char *type() const = 0;

  /// The name by which a file links to this object. It may be empty.
  std::string Id;
  /// The author's note from the file, kept so that saving does not lose it.
  std::string Comment;
};

} // namespace engine

#endif
