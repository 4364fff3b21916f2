"""Changes a program in ways that must not change what the checker finds in it."""

from random import Random

from program import Program, fill

# Functions with errors that nothing else can notice.
CONFINED = [
    "inline int $f() { return undeclared + 1; }",
    "inline void $f() { int value = 1 +; }",
    "struct $f { int size; int get() const { return missing(size); } };",
    "struct Only$f; template <class T> T $f(Only$f *item) { return item->size; }",
    "inline int $f() { return [] { return undeclared; }(); }",
]
# After one of these, the checker reports only what no error could have caused.
FAR_REACHING = [
    "inline auto $f() { return undeclared; } struct Uses$f { decltype($f()) *item; };",
    "constexpr int $f() { return undeclared; }",
    "template <class T> struct Of$f { typename T::type item; }; inline void $f() { Of$f<int> x; }",
]


def delay_templates(program: Program) -> None:
    """Has a template's body parsed only when it is used, as clang-cl does up to C++17."""
    for unit in program.units:
        unit.flags += ["-fdelayed-template-parsing", "-fms-extensions"]


def break_bodies(program: Program, seed: int, far_reaching: bool) -> None:
    """Starts each source with a function that has an error, and ends some headers with one."""
    rng = Random(seed)
    forms = CONFINED + FAR_REACHING * far_reaching
    for number, (name, text) in enumerate(program.files.items()):
        broken = fill(rng.choice(forms), f=f"broken{number}") + "\n"
        if name.endswith(".cpp"):
            program.files[name] = broken + text
        elif rng.random() < 0.3:
            program.files[name] = text + broken
