"""A generated program, and the parts that it is put together from.

The text carries two kinds of comment that only the oracle reads:

    /*oracle: CODE */    code that makes the compiler print what it chose
    ... // use           a line that a TU which sees everything first leaves out
"""

import json
import string
from dataclasses import dataclass, field
from pathlib import Path

# A template's name and its arguments, as Clang spells them.
Key = tuple[str, str]


def fill(text: str, **values: object) -> str:
    return string.Template(text).substitute(values)


def spell(text: str, args: str, **values: object) -> str:
    """Fills in $args, and its two parts $first and $rest."""
    first, _, rest = args.partition(", ")
    return fill(text, args=args, first=first, rest=rest, **values)


def include(name: str) -> str:
    return f'#include "{name}"'


def witness(event: str, *values: object) -> str:
    return f"/*oracle: static_assert({event}<{', '.join(map(str, values))}>()); */"


@dataclass
class Template:
    """A template whose definitions say so when they are chosen. Formats are for spell()."""

    family: int
    name: str
    value: str
    is_gate: bool = False
    # For a gate: the arguments that precede the gate's own in the template that it guards.
    guarded_prefix: str = ""


@dataclass
class Fact:
    """A header that can change a gate's answer: a class's definition, an overload, an opt-in."""

    header: str
    subject: str


@dataclass
class Entity:
    """Something that other code can hold or read."""

    headers: list[str]
    families: set[int]
    value: str
    is_constant: bool
    type: str = ""


@dataclass
class Item:
    """Some lines of a source file."""

    text: str
    uses: set[int] = field(default_factory=set)
    # An explicit specialization does not compile after a use of its family.
    precedes: int | None = None
    once_per_program: bool = False


@dataclass
class Unit:
    name: str
    flags: list[str]
    # Each family's items are in their order; how families interleave is still open.
    strands: list[list[Item]] = field(default_factory=list)


@dataclass
class Program:
    units: list[Unit]
    has_concepts: bool
    files: dict[str, str] = field(default_factory=dict)
    entities: list[Entity] = field(default_factory=list)
    templates: dict[str, Template] = field(default_factory=dict)
    facts: dict[int, Fact] = field(default_factory=dict)
    specializations: set[int] = field(default_factory=set)
    gated: set[int] = field(default_factory=set)
    # The lines that declare each primary template (0) and specialization, in a safe order.
    declarations: list[tuple[int, str]] = field(default_factory=list)
    # The names of definitions and holders, by the number that their witnesses print.
    names: dict[int, str] = field(default_factory=dict)
    # What would make each definition differ, by the same numbers.
    origins: dict[int, str] = field(default_factory=dict)
    last_number: int = 0

    def number(self) -> int:
        self.last_number += 1
        return self.last_number

    def group(self, key: Key) -> tuple[int, str]:
        """Returns what a specialization has in common with the gate traits asked about it."""
        template = self.templates[key[0]]
        return template.family, template.guarded_prefix + key[1]

    def add_header(self, name: str, includes: list[str], body: str) -> str:
        self.files[name] = "\n".join(["#pragma once", *map(include, includes), body, ""])
        return name

    def write(self, root: Path, compiler: str) -> None:
        """Lays the program out as a configured project, with its build folder in root/build."""
        (root / "build").mkdir(parents=True)
        for name, text in self.files.items():
            (root / name).write_text(text)
        commands = [{"directory": str(root), "file": unit.name,
                     "arguments": [compiler, *unit.flags, "-c", unit.name,
                                   "-o", f"build/{unit.name}.o"]}
                    for unit in self.units]
        (root / "build/compile_commands.json").write_text(json.dumps(commands, indent=1))
