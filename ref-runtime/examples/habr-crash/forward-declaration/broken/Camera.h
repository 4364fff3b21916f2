// A camera that follows the player.
#ifndef HABR_CAMERA_H
#define HABR_CAMERA_H

#include "ActorRef.h"

class Player;

class Camera : public refs::RefCounterable {
public:
  Camera();
  ~Camera();
  void print() const;

private:
  refs::Ref<Player> Target;
  double Zoom;
};

#endif // HABR_CAMERA_H
