# The demo engine and flight-demo. Nothing here is installed or public.
find_package(glm QUIET)
find_package(nlohmann_json 3.9 QUIET)
if(NOT TARGET glm::glm OR NOT nlohmann_json_FOUND)
  message(WARNING "Not building flight-demo, which needs GLM and nlohmann-json "
    "(on Debian: libglm-dev and nlohmann-json3-dev)")
  return()
endif()

option(REFS_ENGINE_TRACY "Profile the demo engine with Tracy" OFF)

# One library for each folder. A folder uses only those above it.
function(add_engine_library folder)
  cmake_parse_arguments(arg "" "" "SOURCES;USES" ${ARGN})
  list(TRANSFORM arg_SOURCES PREPEND ${folder}/)
  add_library(engine-${folder} STATIC ${arg_SOURCES})
  target_compile_features(engine-${folder} PUBLIC cxx_std_17)
  target_include_directories(engine-${folder} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(engine-${folder} PUBLIC ${arg_USES})
endfunction()

add_engine_library(physics
  SOURCES Aerodynamics.cpp Air.cpp Curve.cpp Grove.cpp Pose.cpp RigidBody.cpp SoftTree.cpp
  USES glm::glm)
add_engine_library(files
  SOURCES Disk.cpp Document.cpp Json.cpp)
add_engine_library(scene
  SOURCES Actor.cpp AssetRef.cpp Fields.cpp Instantiate.cpp Scene.cpp
  USES engine-physics engine-files refs::analyzer)
add_engine_library(components
  SOURCES Aircraft.cpp Catalog.cpp CurveAsset.cpp Parts.cpp Pilots.cpp Scenery.cpp
  USES engine-scene)
add_engine_library(storage
  SOURCES LoadScene.cpp SaveScene.cpp
  USES engine-components)
add_engine_library(demo
  SOURCES Chart.cpp Flight.cpp Options.cpp Plot.cpp Text.cpp
  USES engine-storage)
target_link_libraries(engine-files PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(engine-demo PUBLIC ENGINE_ASSETS="${CMAKE_CURRENT_SOURCE_DIR}/assets")

if(REFS_ENGINE_TRACY)
  find_package(Tracy REQUIRED CONFIG)
  target_sources(engine-scene PRIVATE scene/Profile.cpp)
  target_compile_definitions(engine-scene PUBLIC REFS_ENGINE_TRACY REFS_BLOCK_HOOKS)
  target_link_libraries(engine-scene PUBLIC Tracy::TracyClient)
endif()

add_executable(flight-demo demo/Main.cpp)
target_link_libraries(flight-demo PRIVATE engine-demo)

if(REFS_BUILD_TESTS)
  add_subdirectory(test)
endif()
