// Allocates the camera, with the size that Camera.h alone gives it.
#include "Camera.h"

int main() {
  refs::Ref<Camera> View = mmake<Camera>();
  View->print();
}
