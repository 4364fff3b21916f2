// Saves a camera that has a target.
#include "ActorRef.h"

#include "Camera.h"

int main() {
  Camera View;
  follow(View, 7);
  save(View);
}
