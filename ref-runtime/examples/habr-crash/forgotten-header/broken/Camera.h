// A camera that follows the player, and can be saved.
#ifndef HABR_CAMERA_H
#define HABR_CAMERA_H

#include "Player.h"

#include <refs/Ref.h>

struct Camera {
  double Zoom = 1.5;
  // Being last, this moves no other field when its size changes.
  refs::Ref<Player> Target;
};

void follow(Camera &View, ActorId Id);
void save(const Camera &View);

#endif // HABR_CAMERA_H
