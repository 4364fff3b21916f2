// Constructs the camera, and sees the specialization before Camera.h.
#include "ActorRef.h"

#include "Camera.h"

#include <cstdio>

Camera::Camera() : Target(mmake<Player>(7)), Zoom(1.5) {}

Camera::~Camera() = default;

void Camera::print() const {
  std::printf("the camera follows actor %llu at zoom %g\n",
              static_cast<unsigned long long>(Target.savedId()), Zoom);
}
