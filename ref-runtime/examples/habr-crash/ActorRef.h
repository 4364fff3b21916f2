// The abandoned design: a 16-byte Ref for actors, which can be saved by id.
#ifndef HABR_ACTORREF_H
#define HABR_ACTORREF_H

#include "Actor.h"

#include <refs/Ref.h>

#include <type_traits>

/// Also false for an actor that is only declared. `std::is_base_of` would
/// refuse to compile there, so engines with forward declarations ask this way.
template <class T> using IsActor = std::is_convertible<T *, const Actor *>;

/// As the second argument of Ref, selects the primary template for any type.
struct Unsaved;

namespace refs {

template <class T>
class Ref<T, std::enable_if_t<IsActor<T>::value>> : public Ref<T, Unsaved> {
public:
  using Ref<T, Unsaved>::Ref;

  ActorId savedId() const { return *this ? (*this)->id() : LoadedId; }

  /// Remembers the target until the actor with that id has been loaded too.
  void loadId(ActorId Id) {
    this->reset();
    LoadedId = Id;
  }

private:
  ActorId LoadedId = 0;
};

} // namespace refs

#endif // HABR_ACTORREF_H
