// Runs the systems of a step in order.
#include "scene/Scene.h"

#include "scene/Actor.h"
#include "scene/Profile.h"

namespace engine {

Scene::Scene() : Root(mmake<Actor>()) {}
Scene::~Scene() = default;

Actor &Scene::root() const { return *Root; }

static void gather(const Actor &From, std::vector<Ref<Component>> &Into) {
  Into.insert(Into.end(), From.components().begin(), From.components().end());
  for (const Ref<Actor> &Child : From.children())
    gather(*Child, Into);
}

void Scene::advance(double Seconds) {
  // The list owns its members, so one may remove an actor during the step.
  std::vector<Ref<Component>> Running;
  gather(*Root, Running);
  Tick Now{Time, Seconds, {}};

  // Tracy wants a literal name, and a scope, for each zone.
#define RUN_SYSTEM(Name)                                                       \
  do {                                                                         \
    ENGINE_ZONE(#Name);                                                        \
    for (const Ref<Component> &Next : Running)                                 \
      if (Next->system() == System::Name)                                      \
        Next->update(Now);                                                     \
  } while (false)
  RUN_SYSTEM(Weather);
  RUN_SYSTEM(Pilots);
  RUN_SYSTEM(Forces);
  RUN_SYSTEM(Motion);
  RUN_SYSTEM(Cameras);
  RUN_SYSTEM(Trees);
#undef RUN_SYSTEM

  Time += Seconds;
  ENGINE_FRAME();
}

void Scene::describe(Fields &Visitor) {
  Visitor.number("time", Time, NotNegative);
  Visitor.number("step", Step, StepRange);
  Visitor.number("duration", Duration, DurationRange);
}

} // namespace engine
