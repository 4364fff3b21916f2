// Points the camera at a player.
#include "ActorRef.h"

#include "Camera.h"

void follow(Camera &View, ActorId Id) { View.Target = mmake<Player>(Id); }
