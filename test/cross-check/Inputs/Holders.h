// The classes of the engine that hold, by value, a Ref that can be specialized.
// Every file of a variant ends with this.
namespace engine {
class Flight;
class Prototype;
class Scene;
} // namespace engine

REFS_WITNESS_FIELD(engine::Flight, World);
REFS_WITNESS_FIELD(engine::Flight, Plane);
REFS_WITNESS_FIELD(engine::Flight, Woods);
REFS_WITNESS_FIELD(engine::Flight, Heading);
REFS_WITNESS_FIELD(engine::Flight, Samples);
REFS_WITNESS_FIELD(engine::Prototype, Original);
REFS_WITNESS_FIELD(engine::Scene, Root);
REFS_WITNESS_FIELD(engine::Scene, Time);
REFS_WITNESS_FIELD(engine::Scene, Step);
REFS_WITNESS_FIELD(engine::Scene, Duration);
REFS_WITNESS_FIELD(engine::Scene, Comment);
