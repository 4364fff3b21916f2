// Prints, as JSON, the constants that tracy_capture.py needs to read the stream
// of this version of Tracy. It uses Tracy's headers only, so it starts no
// client.
#include <common/TracyProtocol.hpp>
#include <common/TracyQueue.hpp>

#include <cstdio>

#define PRINT(Name, Value)                                                     \
  std::printf("\"%s\": %d, ", Name, static_cast<int>(Value))
#define CONSTANT(Name) PRINT(#Name, tracy::Name)
#define EVENT(Name) PRINT(#Name, tracy::QueueType::Name)

int main() {
  std::printf("{");
  CONSTANT(ProtocolVersion);
  CONSTANT(HandshakeWelcome);
  CONSTANT(WelcomeMessageSize);
  CONSTANT(TargetFrameSize);
  CONSTANT(ServerQueryString);
  CONSTANT(ServerQuerySourceLocation);
  CONSTANT(ServerQueryTerminate);
  EVENT(ZoneBegin);
  EVENT(FrameMarkMsg);
  EVENT(MemAllocNamed);
  EVENT(MemFreeNamed);
  EVENT(SourceLocation);
  EVENT(Terminate);
  EVENT(SingleStringData);
  EVENT(SecondStringData);
  EVENT(StringData);
  const char *Before = "\"sizes\": [";
  for (size_t Size : tracy::QueueDataSize) {
    std::printf("%s%zu", Before, Size);
    Before = ", ";
  }
  std::printf("]}\n");
}
