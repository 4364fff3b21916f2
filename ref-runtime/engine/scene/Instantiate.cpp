// The deep copy of an actor, with links turned to point into the copy.
#include "scene/Actor.h"
#include "scene/LinkRef.h"

#include <map>

namespace engine {
namespace {

class Copier final : public Fields {
public:
  explicit Copier(const std::string &CopyId) : CopyId(CopyId) {}

  Ref<Actor> run(const Actor &Original) {
    Ref<Actor> Copy = copy(Original);
    Copy->Id = CopyId;
    // A link may point forward, so links wait until everything is copied.
    for (Component *Copied : Components)
      Copied->describe(*this);
    return Copy;
  }

  void link(const char *, const LinkField &Link, Need) override {
    auto Found = Copies.find(Link.Target.lock().get());
    if (Found != Copies.end())
      Link.Target = WeakRef<SceneObject>(Found->second);
  }

private:
  Ref<Actor> copy(const Actor &Original) {
    Ref<Actor> Copy = mmake<Actor>();
    Copy->Local = Original.Local;
    Copy->Comment = Original.Comment;
    pair(Original, *Copy);
    for (const Ref<Component> &Held : Original.components()) {
      Ref<Component> Copied = Held->copy();
      pair(*Held, *Copied);
      Components.push_back(Copied.get());
      Copy->addComponent(std::move(Copied));
    }
    for (const Ref<Actor> &Child : Original.children())
      Copy->addChild(copy(*Child));
    return Copy;
  }

  void pair(const SceneObject &Original, SceneObject &Copy) {
    bool Named = !CopyId.empty() && !Original.Id.empty();
    Copy.Id = Named ? CopyId + "/" + Original.Id : "";
    Copies[&Original] = &Copy;
  }

  const std::string &CopyId;
  std::map<const SceneObject *, SceneObject *> Copies;
  std::vector<Component *> Components;
};

} // namespace

Ref<Actor> Actor::instantiate(const std::string &CopyId) const {
  return Copier(CopyId).run(*this);
}

} // namespace engine
