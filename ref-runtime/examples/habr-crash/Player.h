// The one actor of this game.
#ifndef HABR_PLAYER_H
#define HABR_PLAYER_H

#include "Actor.h"

class Player : public Actor {
public:
  using Actor::Actor;
};

#endif // HABR_PLAYER_H
