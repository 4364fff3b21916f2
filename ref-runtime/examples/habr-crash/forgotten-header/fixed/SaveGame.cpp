// Writes the camera to standard output.
#include "ActorRef.h"
#include "Archive.h"
#include "Camera.h"

void save(const Camera &View) {
  Archive Out(stdout);
  Out.field("zoom", View.Zoom);
  Out.field("target", View.Target);
}
