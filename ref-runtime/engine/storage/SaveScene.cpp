// Writes a scene as a file that loads back to the same state.
#include "storage/SceneFile.h"

#include "files/Disk.h"
#include "files/FileError.h"
#include "scene/Actor.h"
#include "scene/LinkRef.h"

#include <glm/ext/quaternion_geometric.hpp>

#include <set>

namespace engine {
namespace {

Json numbers(std::initializer_list<double> Values) {
  Json Result = Json::array();
  for (double Value : Values)
    Result.Items.push_back(Json::number(Value));
  return Result;
}

void addText(Json &To, const char *Name, const std::string &Text) {
  if (!Text.empty())
    To.add(Name, Json::string(Text));
}

FileError refusal(const std::string &Path, const std::string &Reason) {
  return {Path, "cannot save: " + Reason};
}

/// The id under which each object of a scene is saved. A nameless object gets
/// one if a link needs it.
class Names final : public Fields {
public:
  Names(Actor &Root, const std::string &Path) {
    std::vector<SceneObject *> All = Root.objects();
    All.erase(All.begin());
    for (SceneObject *Object : All) {
      if (!Object->Id.empty() && !Taken.insert(Object->Id).second)
        throw refusal(Path, "two objects have the id '" + Object->Id + "'");
      Ids[Object] = Object->Id;
    }
    for (SceneObject *Object : All)
      if (auto *Held = dynamic_cast<Component *>(Object))
        Held->describe(*this);
  }

  /// Null if \p Object is not in the scene.
  const std::string *of(const SceneObject *Object) const {
    auto Found = Ids.find(Object);
    return Found == Ids.end() ? nullptr : &Found->second;
  }

  void link(const char *, const LinkField &Link, Need) override {
    auto Found = Ids.find(Link.Target.lock().get());
    if (Found == Ids.end() || !Found->second.empty())
      return;
    do
      Found->second = Found->first->type() + std::to_string(++Invented);
    while (!Taken.insert(Found->second).second);
  }

private:
  std::map<const SceneObject *, std::string> Ids;
  std::set<std::string> Taken;
  unsigned Invented = 0;
};

class FieldWriter final : public Fields {
public:
  FieldWriter(Json &To, std::string Owner, const Names &Ids,
              const std::string &Path)
      : To(To), Owner(std::move(Owner)), Ids(Ids), Path(Path) {}

  void number(const char *Name, double &Value, const Range &Allowed) override {
    check(Name, Value, Allowed);
    To.add(Name, Json::number(Value));
  }

  void vector(const char *Name, Vec3 &Value, const Range &Allowed) override {
    for (int Axis = 0; Axis < 3; ++Axis)
      check(Name, Value[Axis], Allowed);
    To.add(Name, numbers({Value.x, Value.y, Value.z}));
  }

  void rotation(const Quat &Value) {
    if (Value == Pose().Rotation)
      return;
    check("rotation", glm::length(Value), {0.99, 1.01});
    To.add("rotation", numbers({Value.w, Value.x, Value.y, Value.z}));
  }

  void choice(const char *Name, int &Value,
              const std::vector<std::string> &Choices) override {
    if (Value < 0)
      fail(Name, "is not set");
    addText(To, Name, Choices[Value]);
  }

  void link(const char *Name, const LinkField &Link, Need Needed) override {
    if (Link.Target.expired()) {
      if (Needed == Need::Required)
        fail(Name, "links to nothing");
      return;
    }
    const std::string *Id = Ids.of(Link.Target.lock().get());
    if (!Id)
      fail(Name, "links to an object outside the scene");
    addText(To, Name, *Id);
  }

  void asset(const char *Name, const AssetField &Field) override {
    if (Field.Held)
      addText(To, Name, relativePath(Field.Held->path(), Path));
  }

private:
  void check(const char *Name, double Value, const Range &Allowed) const {
    if (!Allowed.holds(Value))
      fail(Name, "is out of range");
  }

  [[noreturn]] void fail(const std::string &Name,
                         const std::string &Problem) const {
    throw refusal(Path, "'" + Name + "' of " + Owner + " " + Problem);
  }

  Json &To;
  std::string Owner;
  const Names &Ids;
  const std::string &Path;
};

class Saver {
public:
  Saver(Scene &World, const std::string &Path)
      : World(World), Path(Path), Ids(World.root(), Path) {}

  Json writeScene() const {
    Json Top = Document::start("scene");
    addText(Top, "comment", World.Comment);
    FieldWriter Writer(Top, "the scene", Ids, Path);
    World.describe(Writer);
    Top.add("actors", writeChildren(World.root(), 1));
    return Top;
  }

private:
  Json writeChildren(const Actor &Parent, unsigned Level) const {
    Json List = Json::array();
    for (const Ref<Actor> &Child : Parent.children())
      List.Items.push_back(writeActor(*Child, Level));
    return List;
  }

  Json writeActor(Actor &Saved, unsigned Level) const {
    // Each level is an array and an object, and components need a few more.
    if (2 * Level + 4 > Json::MaxDepth)
      throw refusal(Path, "actors are nested too deeply");
    Json Entry = Json::object();
    FieldWriter Writer = start(Entry, Saved);
    Writer.vector("position", Saved.Local.Position, AnyNumber);
    Writer.rotation(Saved.Local.Rotation);
    Json Components = Json::array();
    for (const Ref<Component> &Held : Saved.components())
      Components.Items.push_back(writeComponent(*Held));
    if (!Components.Items.empty())
      Entry.add("components", std::move(Components));
    if (!Saved.children().empty())
      Entry.add("children", writeChildren(Saved, Level + 1));
    return Entry;
  }

  Json writeComponent(Component &Saved) const {
    Json Entry = Json::object();
    addText(Entry, "type", Saved.type());
    FieldWriter Writer = start(Entry, Saved);
    Saved.describe(Writer);
    return Entry;
  }

  FieldWriter start(Json &Entry, const SceneObject &Saved) const {
    addText(Entry, "id", *Ids.of(&Saved));
    addText(Entry, "comment", Saved.Comment);
    std::string Type = Saved.type();
    return {Entry,
            Saved.Id.empty() ? "a nameless " + Type
                             : Type + " '" + Saved.Id + "'",
            Ids, Path};
  }

  Scene &World;
  const std::string &Path;
  Names Ids;
};

} // namespace

void saveScene(Scene &World, const std::string &Path) {
  writeFile(Path, printJson(Saver(World, Path).writeScene()));
}

} // namespace engine
