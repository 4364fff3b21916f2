// Builds actors from a scene or prototype file, and then joins their links.
#include "storage/SceneFile.h"

#include "components/Catalog.h"
#include "files/FileError.h"
#include "scene/Actor.h"
#include "scene/LinkRef.h"
#include "scene/Profile.h"

#include <glm/ext/quaternion_geometric.hpp>

#include <algorithm>
#include <cmath>

namespace engine {
namespace {

struct PendingLink {
  LinkField Link;
  const Json *Id;
};

/// Sets the fields that an object of the file gives, and leaves the others.
class FieldReader final : public Fields {
public:
  FieldReader(Members &From, AssetLibrary &Assets,
              std::vector<PendingLink> &Links)
      : From(From), Assets(Assets), Links(Links) {}

  void number(const char *Name, double &Value, const Range &Allowed) override {
    if (const Json *Given = From.optional(Name, Json::Number))
      Value = checked(*Given, "'" + Given->Key + "'", Allowed);
  }

  void vector(const char *Name, Vec3 &Value, const Range &Allowed) override {
    const Json *Given = From.optional(Name, Json::Array);
    if (!Given)
      return;
    From.File.numbers(*Given, 3);
    for (int Axis = 0; Axis < 3; ++Axis)
      Value[Axis] = checked(Given->Items[Axis],
                            "each item of '" + Given->Key + "'", Allowed);
  }

  void choice(const char *Name, int &Value,
              const std::vector<std::string> &Choices) override {
    const Json *Given = From.find(Name, Json::String, Value < 0);
    if (!Given)
      return;
    auto Found = std::find(Choices.begin(), Choices.end(), Given->Text);
    if (Found == Choices.end())
      From.File.fail(*Given, "unknown " + Given->Key + " '" + Given->Text +
                                 "'; expected " + listChoices(Choices));
    Value = static_cast<int>(Found - Choices.begin());
  }

  void link(const char *Name, const LinkField &Link, Need Needed) override {
    bool Lacking = Needed == Need::Required && Link.Target.expired();
    if (const Json *Given = From.find(Name, Json::String, Lacking))
      Links.push_back({Link, Given});
  }

  void asset(const char *Name, const AssetField &Field) override {
    if (const Json *Given = From.optional(Name, Json::String))
      Field.Held = Assets.load(From.File, *Given, Field.Type);
  }

private:
  double checked(const Json &Given, const std::string &Subject,
                 const Range &Allowed) const {
    if (!Allowed.holds(Given.Value))
      From.File.fail(Given, Subject + " must be " + Allowed.describe());
    return Given.Value;
  }

  Members &From;
  AssetLibrary &Assets;
  std::vector<PendingLink> &Links;
};

class Loader {
public:
  Loader(const Document &File, AssetLibrary &Assets)
      : File(File), Assets(Assets) {}

  Ref<Scene> readScene() {
    Ref<Scene> World = mmake<Scene>();
    Members Top(File);
    readComment(Top, World->Comment);
    FieldReader Reader(Top, Assets, Links);
    World->describe(Reader);
    const Json &Actors = Top.required("actors", Json::Array);
    Top.finish();
    for (const Json &Entry : Actors.Items)
      World->root().addChild(readActor(Entry));
    joinLinks();
    return World;
  }

  Ref<Actor> readPrototype(Members &Top,
                           std::map<std::string, std::size_t> &Ids) {
    Ref<Actor> Original = readActor(Top.required("actor", Json::Object));
    joinLinks();
    std::map<const SceneObject *, std::size_t> Positions;
    for (const SceneObject *Object : Original->objects())
      Positions.emplace(Object, Positions.size());
    for (const auto &[Id, Declared] : Named)
      Ids[Id] = Positions.at(Declared.Object);
    return Original;
  }

private:
  Ref<Actor> readActor(const Json &Entry) {
    Members From(File, Entry);
    Ref<Actor> Result;
    if (const Json *Path = From.optional("prototype", Json::String)) {
      Result = readInstance(From, *Path);
    } else {
      Result = mmake<Actor>();
      readId(From, *Result);
    }
    readFields(From, *Result);
    const Json *Components = From.optional("components", Json::Array);
    const Json *Children = From.optional("children", Json::Array);
    From.finish();
    if (Components)
      for (const Json &Item : Components->Items)
        Result->addComponent(readComponent(Item));
    if (Children)
      for (const Json &Item : Children->Items)
        Result->addChild(readActor(Item));
    return Result;
  }

  Ref<Actor> readInstance(Members &From, const Json &Path) {
    const Json &Id = From.required("id", Json::String);
    if (Id.Text.empty())
      File.fail(Id,
                "an instance of a prototype needs an 'id' that is not empty");
    AssetRef<Prototype> Source(Assets, File, Path);
    Ref<Actor> Copy = Source->instantiate(Id.Text);
    std::vector<SceneObject *> Inside = Copy->objects();
    declare(Id.Text, *Copy, Id);
    for (const auto &[Inner, Position] : Source->ids())
      declare(Id.Text + "/" + Inner, *Inside[Position], Id);

    const Json *Overrides = From.optional("overrides", Json::Object);
    if (!Overrides)
      return Copy;
    for (const Json &Change : Overrides->Items) {
      auto Found = Source->ids().find(Change.Key);
      if (Found == Source->ids().end())
        File.fail(Change, "nothing inside '" + Path.Text + "' has the id '" +
                              Change.Key + "'");
      Members Changed(File, Change);
      readFields(Changed, *Inside[Found->second]);
      Changed.finish();
    }
    return Copy;
  }

  Ref<Component> readComponent(const Json &Entry) {
    Members From(File, Entry);
    const Json &Type = From.required("type", Json::String);
    Ref<Component> Result = makeComponent(Type.Text);
    if (!Result)
      File.fail(Type, "unknown component type '" + Type.Text + "'; expected " +
                          listChoices(componentTypes()));
    readId(From, *Result);
    readFields(From, *Result);
    From.finish();
    return Result;
  }

  void readFields(Members &From, SceneObject &Object) {
    readComment(From, Object.Comment);
    FieldReader Reader(From, Assets, Links);
    if (auto *Held = dynamic_cast<Component *>(&Object)) {
      Held->describe(Reader);
      return;
    }
    Pose &Local = static_cast<Actor &>(Object).Local;
    Reader.vector("position", Local.Position, AnyNumber);
    readRotation(From, Local.Rotation);
  }

  void readRotation(Members &From, Quat &Rotation) const {
    const Json *Angles = From.optional("angles", Json::Array);
    const Json *Quaternion = From.optional("rotation", Json::Array);
    if (Angles && Quaternion)
      File.fail(*Quaternion, "give 'angles' or 'rotation', not both");
    if (Angles) {
      std::vector<double> N = File.numbers(*Angles, 3);
      Rotation = toRotation({N[0], N[1], N[2]});
    }
    if (Quaternion) {
      std::vector<double> N = File.numbers(*Quaternion, 4);
      Rotation = Quat(N[0], N[1], N[2], N[3]);
      double Excess = std::abs(glm::length(Rotation) - 1);
      if (Excess > 0.01)
        File.fail(*Quaternion, "'rotation' must be a quaternion of length 1");
      // Typed digits are mended. Saved ones are left exactly as they were.
      if (Excess > 1e-12)
        Rotation = glm::normalize(Rotation);
    }
  }

  static void readComment(Members &From, std::string &Comment) {
    if (const Json *Given = From.optional("comment", Json::String))
      Comment = Given->Text;
  }

  void readId(Members &From, SceneObject &Object) {
    if (const Json *Id = From.optional("id", Json::String)) {
      Object.Id = Id->Text;
      declare(Object.Id, Object, *Id);
    }
  }

  void declare(const std::string &Id, SceneObject &Object, const Json &At) {
    if (Id.empty())
      return;
    auto [First, IsNew] = Named.insert({Id, {&Object, &At}});
    if (!IsNew)
      throw FileError(File.placeOf(At), "the id '" + Id + "' is already in use")
          .withNote(File.placeOf(*First->second.At), "first used here");
  }

  void joinLinks() const {
    for (const auto &[Link, Id] : Links) {
      auto Found = Named.find(Id->Text);
      std::string Subject = "'" + Id->Key + "' links to '" + Id->Text + "'";
      if (Found == Named.end())
        File.fail(*Id, Subject + ", but nothing in this file has that id");
      SceneObject *Target = Found->second.Object;
      if (!Link.Accepts(*Target))
        File.fail(*Id, Subject + ", whose type is '" + Target->type() +
                           "' and not '" + Link.TargetType + "'");
      Link.Target = WeakRef<SceneObject>(Target);
    }
  }

  struct Declaration {
    SceneObject *Object;
    const Json *At;
  };

  const Document &File;
  AssetLibrary &Assets;
  std::map<std::string, Declaration> Named;
  std::vector<PendingLink> Links;
};

} // namespace

Prototype::Prototype(Members &Top, AssetLibrary &Assets)
    : Original(Loader(Top.File, Assets).readPrototype(Top, Ids)) {}

Prototype::~Prototype() = default;

Ref<Actor> Prototype::instantiate(const std::string &Id) const {
  return Original->instantiate(Id);
}

Ref<Scene> loadScene(const std::string &Path, AssetLibrary &Assets) {
  ENGINE_ZONE("load scene");
  Document File(Path, "scene");
  return Loader(File, Assets).readScene();
}

} // namespace engine
