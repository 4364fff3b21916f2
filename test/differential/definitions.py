"""Adds a class, enum, inline function or inline variable that may have two definitions."""

from dataclasses import dataclass
from random import Random

import uses
from program import Entity, Item, Program, fill, include, witness


@dataclass(frozen=True)
class Form:
    """A definition of $D with a hole $v. `same` means what `usual` does, and `other` does not."""

    text: str
    usual: str
    same: str
    other: str
    type: str = ""
    value: str = "sizeof($D)"


def record(text: str, usual: str, same: str, other: str) -> Form:
    return Form(text, usual, same, other, type="$D")


PADDED = "struct $tag $D { char kind; $v };"
FORMS = [
    record(PADDED, "int size;", "signed int size;", "long stamp; int size;"),
    record(PADDED, "int size;", "::Int size;", "float size;"),
    record(PADDED, "int x; int y;", "int x, y;", "int y; int x;"),
    record(PADDED, "char name[3];", "char name[3];", "char name[5];"),
    record(PADDED, "struct Part { int a; } part;", "struct Part { ::Int a; } part;",
           "struct Part { long a; } part;"),
    record("$v $tag $D { public: int a; long b; };", "struct", "class", "union"),
    record("struct $tag $D { unsigned low : $v; unsigned high : 4; };", "3", "3", "5"),
    record("struct $tag alignas($v) $D { char bytes[16]; };", "4", "4", "16"),
    record("struct $tag $D : $v {};", "Pair<int, int>, Pair<int, char>",
           "Pair<::Int, int>, Pair<int, char>", "Pair<int, char>, Pair<int, int>"),
    record("struct $tag $D : $v Pair<int, int> {};", "public", "public", "virtual public"),
    record("struct $tag $D { $v };", "virtual int f(); virtual int g();",
           "virtual ::Int f(); virtual int g();", "virtual int g(); virtual int f();"),
    record("struct $tag $D { virtual int f(); $v int g(); };", "", "", "virtual"),
    record("struct $tag $D { int a; $v };", "", "", "~$D() {}"),
    record("struct $tag $D { int a; $D() = default; $D(const $D &) $v };",
           "= default;", "= default;", ": a(0) {}"),
    record("struct $tag $D { int a = $v; };", "1", "1", "2"),
    record("enum $D { ${D}_a, $v ${D}_z };", "", "", "${D}_m,"),
    record("enum class $D { a = $v, z };", "1", "1", "4"),
    record("enum class $D : $v { a };", "int", "::Int", "unsigned"),
    Form("struct $tag $D { int a; int get() const { return a $v 1; } };", "+", "+", "-",
         "$D", "$D().get()"),
    Form("$tag inline int $D(int a) { return $v; }", "a + 1", "a  +  1", "a + 2", value="$D(1)"),
    Form("$tag inline int $D(int a) { return static_cast<$v>(a); }", "int", "::Int", "char",
         value="$D(1)"),
    Form("$tag inline int $D(int a) { $v return a; }", "", "assert(a > 0);", "if (a < 0) a = 0;",
         value="$D(1)"),
    Form("$tag inline int $D(int a) { return [a] { return a * $v; }(); }", "2", "2", "3",
         value="$D(1)"),
    Form("$tag inline int $D = $v;", "1", "1", "2", value="$D"),
    Form("template <class T> $tag int $D(T a) { return a $v 2; }", "*", "*", "/",
         value="$D(1) + $D('a')"),
    Form("template <class T> struct $tag $D { T item; $v };", "", "", "long stamp;",
         "$D<int>", "sizeof($D<int>) + sizeof($D<char>)"),
    Form("template <class T> struct $tag $D { int get() const { return $v; } };", "1", "1", "2",
         "$D<int>", "$D<int>().get()"),
]
PACKABLE = ["struct $D { char kind; int size; };", "struct $D { char kind, flags; };",
            "struct $D { short a, b; };", "struct $D { int kind; long size; };"]
SHRINKABLE = ["enum $D { ${D}_a, ${D}_z };", "enum $D : int { ${D}_a };", "enum class $D { a };",
              "enum $D { ${D}_a = 1 << 20 };"]


class Definition:
    def __init__(self, rng: Random, program: Program) -> None:
        self.rng = rng
        self.program = program
        self.id = program.number()
        self.name = program.names[self.id] = f"D{self.id}"
        program.origins[self.id] = self.name

    def generate(self) -> None:
        self.rng.choices([self.vary_text, self.vary_packing, self.vary_flags], [8, 1, 1])[0]()

    def seen(self, symbol: int, variant: int, type_name: str) -> str:
        layout = [f"sizeof({type_name})", f"alignof({type_name})"] if type_name else []
        return witness("defines", self.id, symbol, variant, *layout)

    def companions(self) -> list[str]:
        """Two versions of a further function, to differ for the same cause as the definition."""
        number = self.program.number()
        name = self.program.names[number] = f"D{number}"
        self.program.origins[number] = self.name
        return [f"\ninline int {name}() {{ return {index}; }}\n"
                f"{witness('defines', number, 0, index)}\n" for index in (0, 1)]

    def add_users(self, entity: Entity, starts: list[list[Item]], can_share: bool) -> None:
        """Follows the lines that give each source file its definition with some uses."""
        rng = self.rng
        shared = [uses.shared_use(rng, self.program, [entity])] if can_share else []
        for unit, start in zip(self.program.units, starts):
            used = shared + [uses.local_use(rng, self.program, entity)]
            if rng.random() < 0.85:
                unit.strands.append(start + [item for item in used if rng.random() < 0.6])

    def vary_text(self) -> None:
        rng, program, name = self.rng, self.program, self.name
        form = rng.choice(FORMS)
        differs = rng.random() < 0.8
        holes = [form.usual, form.other if differs else form.same]
        shields = ["unnamed", "inline"] + ["tag"] * ("$tag" in form.text)
        shield = rng.choice(shields) if rng.random() < 0.25 else ""
        type_name = fill(form.type, D=name)
        # An assertion is a difference only when a macro switches it, so both copies hold it.
        asserts = "assert" in holes[1]
        if asserts:
            holes[0] = holes[1]
            rng.choice(program.units).flags.append("-DNDEBUG")

        def variant(index: int, hole: str) -> str:
            text = fill(form.text, D=name, v=fill(hole, D=name),
                        tag=f"__attribute__((abi_tag(\"v{index}\")))" * (shield == "tag"))
            if shield == "unnamed":
                return f"namespace {{\n{text}\n}}"
            if shield == "inline":
                text = f"inline namespace v{self.id}_{index} {{\n{text}\n}}"
            seen = self.seen(index * bool(shield), index * differs, type_name)
            return "#include <cassert>\n" * asserts + f"{text}\n{seen}"

        picks = [int(rng.random() < 0.4) for _ in program.units]
        entity = Entity([], set(), fill(form.value, D=name), False, type_name)
        switch = f"OTHER_{self.id}"
        means = rng.choice(["flag", "flag", "define", "copies", "sources"])
        companions = self.companions() if self.id % 2 else ["", ""]
        if means == "sources":
            starts = [[Item(f"{include('prelude.h')}\n{variant(i, holes[i])}")] for i in picks]
        elif means == "copies":
            copies = [program.add_header(f"copy{self.id}_{i}.h", ["prelude.h"],
                                         variant(i, hole) + companions[i])
                      for i, hole in enumerate(holes)]
            starts = [[Item(include(copies[i]))] for i in picks]
        else:
            if shield or rng.random() < 0.5:
                text = (f"#ifdef {switch}\n{variant(1, holes[1])}\n"
                        f"#else\n{variant(0, holes[0])}\n#endif")
            else:
                macros = [f"#define HOLE_{self.id} {fill(hole, D=name)}" for hole in holes]
                text = fill(form.text, D=name, v=f"HOLE_{self.id}", tag="")
                text = ("#include <cassert>\n" * asserts
                        + f"#ifdef {switch}\n{macros[1]}\n#else\n{macros[0]}\n#endif\n{text}\n"
                        f"#ifdef {switch}\n{self.seen(0, int(differs), type_name)}\n"
                        f"#else\n{self.seen(0, 0, type_name)}\n#endif")
            text += f"\n#ifdef {switch}{companions[1]}\n#else{companions[0]}\n#endif"
            entity.headers = [program.add_header(f"define{self.id}.h", ["prelude.h"], text)]
            config = program.add_header(f"config{self.id}.h", [], f"#define {switch}")
            starts = [[Item(include(header)) for header in
                       [config] * (i and means == "define") + entity.headers] for i in picks]
            for unit, pick in zip(program.units, picks):
                unit.flags += [f"-D{switch}"] * (pick and means == "flag")
        # A holder of a shielded entity would have two definitions itself.
        self.add_users(entity, starts, can_share=not shield)
        if means == "flag" and not shield:
            program.entities.append(entity)

    def add_fixed_text(self, texts: list[str]) -> Entity:
        text = f"{fill(self.rng.choice(texts), D=self.name)}\n{self.seen(0, 0, self.name)}"
        header = self.program.add_header(f"define{self.id}.h", [], text)
        return Entity([header], set(), f"sizeof({self.name})", True, self.name)

    def vary_packing(self) -> None:
        entity = self.add_fixed_text(PACKABLE)
        pragma = self.rng.choice(["#pragma pack(1)", "#pragma pack(2)", "#pragma pack(4)",
                                  "#pragma pack(push, 1)\n#pragma pack(pop)"])
        leak = include(self.program.add_header(f"pack{self.id}.h", [], pragma))
        plain = include(entity.headers[0])
        packed = f"{leak}\n{plain}\n#pragma pack()"
        self.add_users(entity, [[Item(self.rng.choice([plain, packed]))]
                                for _ in self.program.units], can_share=True)

    def vary_flags(self) -> None:
        entity = self.add_fixed_text(SHRINKABLE)
        self.rng.choice(self.program.units).flags.append("-fshort-enums")
        self.program.origins[self.id] = "-fshort-enums"
        self.add_users(entity, [[Item(include(entity.headers[0]))] for _ in self.program.units],
                       can_share=True)
