"""Makes a program from a seed."""

from random import Random

import grammar
from definitions import Definition
from program import Item, Program, Unit, include
from templates import DetectorFamily, SpecializedFamily

STANDARD_HEADERS = ["array", "cstdio", "new", "type_traits", "utility", "limits"]


def interleave(rng: Random, strands: list[list[Item]]) -> list[Item]:
    """Merges the strands of a source file, mostly one after another."""
    turns = [index for index, strand in enumerate(strands) for _ in strand]
    if rng.random() < 0.5:
        rng.shuffle(turns)
    remaining = [iter(strand) for strand in strands]
    items = [next(remaining[turn]) for turn in turns]
    # Later families can use earlier ones, so their specializations move first.
    for family in sorted({item.precedes for item in items if item.precedes}, reverse=True):
        first_use = next((i for i, item in enumerate(items) if family in item.uses), len(items))
        items[first_use:] = sorted(items[first_use:], key=lambda item: item.precedes != family)
    return items


def add_twins(rng: Random, program: Program, sources: dict[str, list[Item]]) -> None:
    """Gives each source file twins that have its flags and start as it does."""
    common = [f"#include <{name}>" for name in rng.sample(STANDARD_HEADERS, 3)]
    for unit in list(program.units):
        items = sources[unit.name]
        items[:0] = [Item(line) for line in common]
        repeatable = [item for item in items if not item.once_per_program]
        for index in range(rng.randint(1, 3)):
            twin = Unit(f"twin{index}_{unit.name}", unit.flags)
            program.units.append(twin)
            sources[twin.name] = repeatable[:rng.randint(len(common), len(repeatable))]


def generate(seed: int, attempt: int, grow: bool) -> Program:
    """Returns a program that most likely compiles. If it does not, take the next attempt."""
    rng = Random(f"{seed}.{attempt}")
    has_concepts = rng.random() < 0.4
    levels = ["-std=c++20"] if has_concepts else ["-std=c++17"] * 5 + ["-std=c++20"]
    names = ["main.cpp", "one.cpp", "two.cpp", "three.cpp"][:rng.choice([1, 2, 2, 2, 3, 3, 3, 4])]
    program = Program([Unit(name, [rng.choice(levels)] + ["-O2"] * (rng.random() < 0.1))
                       for name in names], has_concepts)
    program.add_header("prelude.h", [], grammar.PRELUDE)
    program.declarations.append((0, include("prelude.h")))
    for _ in range(rng.choice([1, 2, 2, 3, 3])):
        draw = rng.random()
        if draw < 0.62:
            SpecializedFamily(rng, program).generate()
        elif draw < 0.77:
            DetectorFamily(rng, program).generate()
        else:
            Definition(rng, program).generate()

    sources = {unit.name: interleave(rng, unit.strands) for unit in program.units}
    sources["main.cpp"].append(Item("int main() {}", once_per_program=True))
    if grow:
        add_twins(rng, program, sources)
    for name, items in sources.items():
        program.files[name] = "".join(f"{item.text}\n" for item in items)
    return program
