// Marks for the Tracy profiler, which are nothing without REFS_ENGINE_TRACY.
#ifndef ENGINE_SCENE_PROFILE_H
#define ENGINE_SCENE_PROFILE_H

#ifdef REFS_ENGINE_TRACY
#include <tracy/Tracy.hpp>
/// Times the rest of the enclosing block. `Name` is a string literal.
#define ENGINE_ZONE(Name) ZoneScopedN(Name)
#define ENGINE_FRAME() FrameMark
#else
#define ENGINE_ZONE(Name) static_cast<void>(0)
#define ENGINE_FRAME() static_cast<void>(0)
#endif

#endif
