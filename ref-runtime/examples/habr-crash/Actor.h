// The base of everything in a scene.
#ifndef HABR_ACTOR_H
#define HABR_ACTOR_H

#include <refs/Ref.h>

#include <cstdint>

/// Names an actor in a saved game. Zero names none.
using ActorId = std::uint64_t;

class Actor : public refs::RefCounterable {
public:
  explicit Actor(ActorId Id) : Id(Id) {}
  ActorId id() const { return Id; }

private:
  ActorId Id;
};

#endif // HABR_ACTOR_H
