"""Writes code that uses an entity: holders, wrappers, bases, aliases and function bodies."""

from random import Random

from program import Entity, Item, Program, fill, include, witness

MEMBERS = [
    "$type m$n;",
    "$type m$n;",
    "$type m$n[2];",
    "Optional<$type> m$n;",
    "Pair<char, Optional<$type>> m$n;",
    "Conditional<true, $type, int>::type m$n;",
    "using Alias$n = $type; Alias$n m$n;",
    "struct Inner$n : Optional<$type> { char tail; } m$n;",
    "$type *m$n;",
    "template <class T> struct Lazy$n { typename Conditional<true, $type, T>::type m; };\n"
    "Lazy$n<char> m$n;",
    "template <class T> using Paired$n = Pair<T, $type>; Paired$n<short> m$n;",
]
CONSTANT_MEMBERS = [
    "char m$n[1 + $value];",
    "Conditional<$value % 2, long, char>::type m$n;",
    "static constexpr int m$n = $value;",
    "enum E$n : int { e$n = $value };",
    "Vec<int, $value> m$n;",
    "unsigned m$n : 1 + $value % 8;",
    "alignas($value % 2 ? 1 : 8) char m$n;",
]
ANY_MEMBERS = ["int m$n() const { return $value; }", "int m$n = $value;"]
BODIES = [
    "$linkage int use$n() { return $value; }",
    "$linkage int use$n(int fallback = $value) { return fallback; }",
    "$linkage int use$n = $value;",
    "$linkage int use$n() { struct Local { int get() { return $value; } }; return Local().get(); }",
    "$linkage int use$n() { return [] { return $value; }(); }",
    "template <class T> $linkage int body$n(T) { return $value; }\n"
    "$linkage int use$n() { return body$n(0); }",
]
TYPE_BODIES = [
    "$linkage int use$n() { $type local{}; return sizeof local; }",
    "template <class T> $linkage int body$n() { return sizeof(T); }\n"
    "$linkage int use$n() { return body$n<$type>(); }",
    "$linkage int use$n($type whole) { return sizeof whole; }",
    "$linkage bool use$n($type *pointer) { return pointer != nullptr; }",
]


def member(rng: Random, program: Program, entity: Entity) -> str:
    forms = ANY_MEMBERS + CONSTANT_MEMBERS * entity.is_constant + MEMBERS * 2 * bool(entity.type)
    return fill(rng.choice(forms), n=program.number(), type=entity.type, value=entity.value)


def body(rng: Random, program: Program, entity: Entity, linkage: str) -> str:
    forms = BODIES + TYPE_BODIES * bool(entity.type)
    return fill(rng.choice(forms), n=program.number(), type=entity.type, value=entity.value,
                linkage=linkage)


def holder(rng: Random, program: Program, entities: list[Entity]) -> str:
    number = program.number()
    name = program.names[number] = f"Holder{number}"
    is_class = entities[0].type and entities[0].families
    base = f" : {entities[0].type}" if is_class and rng.random() < 0.2 else ""
    members = [member(rng, program, entity) for entity in entities[bool(base):]]
    return "\n".join([f"struct {name}{base} {{", *members, "char last;", "};",
                      witness("holds", number, f"sizeof({name})")])


def shared_use(rng: Random, program: Program, entities: list[Entity]) -> Item:
    """Adds a header that uses the entities, and returns the line that includes it."""
    if rng.random() < 0.7:
        text = holder(rng, program, entities)
    else:
        text = "\n".join(body(rng, program, entity, "inline") for entity in entities)
    headers = dict.fromkeys(header for entity in entities for header in entity.headers)
    name = program.add_header(f"use{program.number()}.h", ["prelude.h", *headers], text)
    return Item(include(name), uses=set().union(*(entity.families for entity in entities)))


def local_use(rng: Random, program: Program, entity: Entity) -> Item:
    """Returns a use that nothing outside its source file can name."""
    if rng.random() < 0.3:
        text = (f"namespace {{ struct Local{program.number()} "
                f"{{ {member(rng, program, entity)} }}; }}")
    else:
        text = body(rng, program, entity, "static")
    return Item("\n".join([*map(include, ["prelude.h", *entity.headers]), text]),
                uses=entity.families)
