"""Adds a family to a program: a template, its specializations, their arguments and their users.

A family decides only how carelessly each source file includes these. Whether that does harm is
for the oracle to find out.
"""

from dataclasses import dataclass
from random import Random

import grammar
import uses
from grammar import Gate, Pattern
from program import Entity, Fact, Item, Program, Template, Unit, fill, include, spell, witness

FIELDS = ["", "int a;", "long a;", "char a; long b;", "long b; char a;", "void *p; long id;"]
# The chances that a source file leaves a header out, and that it includes it after the uses.
CAREFUL = (0.0, 0.0)
HABITS = [CAREFUL, (0.4, 0.0), (0.0, 0.5), (0.25, 0.25)]


@dataclass
class Choice:
    """Something that each source file may see early, late or never."""

    item: Item
    habit: tuple[float, float]


class Family:
    def __init__(self, rng: Random, program: Program) -> None:
        self.rng = rng
        self.program = program
        self.id = program.number()
        self.scope = f"n{self.id}::" if rng.random() < 0.3 else ""
        self.subjects = [f"{letter}{self.id}" for letter in "ABC"[:rng.randint(2, 3)]]
        self.base = f"Base{self.id}"
        self.forward = f"forward{self.id}.h"
        self.header = f"primary{self.id}.h"
        self.families = {self.id}
        self.gates: list[Gate] = []
        self.owners = [""]  # What may precede a member template's own arguments.
        self.choices: list[Choice] = []
        self.private: dict[str, list[Item]] = {unit.name: [] for unit in program.units}
        self.habit = rng.choice(HABITS)
        self.fact_habit = rng.choice(HABITS + [CAREFUL] * (4 if self.habit != CAREFUL else 0))

    def scoped(self, text: str) -> str:
        return f"namespace n{self.id} {{\n{text}\n}}" if self.scope else text

    def add_header(self, name: str, includes: list[str], text: str,
                   can_be_system: bool = False) -> str:
        """A template may be a library's. Its specializations and arguments are the user's."""
        pragma = "#pragma GCC system_header\n" * (can_be_system and self.rng.random() < 0.15)
        return self.program.add_header(name, includes, pragma + self.scoped(text))

    def pick_gate(self, gates: list[Gate]) -> Gate:
        gate = self.rng.choice([gate for gate in gates if gate not in self.gates])
        self.gates.append(gate)
        return gate

    def add_fact(self, stem: str, subject: str, includes: list[str], text: str) -> Item:
        number = self.program.number()
        header = self.add_header(f"{stem}_{subject}.h", includes,
                                 f"{text}\n{witness('declared', number)}")
        self.program.facts[number] = Fact(header, subject)
        item = Item(include(header))
        self.choices.append(Choice(item, self.fact_habit))
        return item

    def add_subjects(self, template: Template | None) -> None:
        """Defines the arguments. Given a class template, one of them may hold it over itself."""
        rng = self.rng
        if any(gate.is_strict for gate in self.gates) and rng.random() < 0.7:
            self.fact_habit = CAREFUL
        forward = [f"struct {self.base} {{}};"]
        for name in self.subjects:
            if rng.random() < 0.15:
                forward.append(f"enum class {name} {{ only }};")
            else:
                forward.append(f"{rng.choice(['struct', 'class'])} {name};")
                base = f" : {self.base}" if rng.random() < 0.6 else ""
                members = [m for m in ("struct Tag {};", "int id() const;") if rng.random() < 0.6]
                recursive = template if rng.random() < 0.08 else None
                if recursive:
                    members.insert(rng.randint(0, len(members)),
                                   spell(recursive.name, name) + " next; // use")
                item = self.add_fact("type", name, [self.header if recursive else self.forward],
                                     "\n".join([f"struct {name}{base} {{", *members, "};"]))
                item.uses = self.families if recursive else set()
            if grammar.OVERLOAD in self.gates and rng.random() < 0.7:
                self.add_fact("describe", name, [self.forward], rng.choice([
                    f"int describe(const {name} &);",
                    f"inline int describe({name} &) {{ return 0; }}",
                    f"template <class U = int> U describe(const {name} &);",
                    f"int describe(const {name} &, int);"]))
            if grammar.OPERATOR in self.gates and rng.random() < 0.7:
                self.add_fact("operator", name, [self.forward],
                              f"int operator%(const {name} &, const {name} &);")
        self.add_header(self.forward, ["prelude.h"], "\n".join(forward))

    def add_trait(self, gate: Gate, must_be_constant: bool) -> tuple[str, Template, bool]:
        """Returns the header of a trait for the gate, the trait, and whether it is a constant."""
        program = self.program
        no, yes = program.number(), program.number()
        name = f"Gate{no}"
        tag = f"{name}_<T>"
        detector = self.rng.choice([
            d for d in grammar.DETECTORS
            if d.needs_concepts <= program.has_concepts and d.is_constant >= must_be_constant])
        if gate == grammar.OPT_IN:
            detector = grammar.Detector(
                "template <class T> struct $G { static constexpr bool value = false; $seen_no };",
                "$G<$args>::value")
        text = fill(detector.text, G=name, no=no, yes=yes, void=gate.void,
                    constraint=gate.constraint,
                    seen_no=witness("chose", no, tag), seen_yes=witness("chose", yes, tag),
                    times_no=f"/*oracle: * chose<{no}, {tag}>() */",
                    times_yes=f"/*oracle: * chose<{yes}, {tag}>() */")
        header = self.add_header(f"gate{no}.h", [self.forward],
                                 f"/*oracle: template <class> struct {name}_; */\n"
                                 + text.replace("Base", self.base), can_be_system=True)
        trait = Template(self.id, f"{self.scope}{name}<$args>",
                         detector.value.replace("$G", self.scope + name),
                         is_gate=True, guarded_prefix=self.owners[0])
        program.templates[name] = trait
        program.declarations.append((0, include(header)))
        if gate == grammar.OPT_IN:
            program.specializations.add(yes)
            for subject in self.rng.sample(self.subjects, 2):
                self.add_fact(
                    "opt_in", subject, [header],
                    f"template <> struct {name}<{subject}> "
                    "{ static constexpr bool value = true; };\n"
                    + witness("chose", yes, f"{name}_<{subject}>")).precedes = self.id
        return header, trait, detector.is_constant

    def arrange(self, unit: Unit, used: list[Item]) -> None:
        early, late = list(self.private[unit.name]), []
        for choice in self.choices:
            never, after = choice.habit
            draw = self.rng.random()
            if draw >= never + after:
                early.append(choice.item)
            elif draw >= never:
                late.append(choice.item)
        self.rng.shuffle(early)
        self.rng.shuffle(used)
        for item in late:
            used.insert(self.rng.randint(min(1, len(used)), len(used)), item)
        unit.strands.append(early + used)

    def add_users(self, entities: list[Entity], internal: Entity | None = None) -> None:
        rng, program = self.rng, self.program
        shared = []
        for _ in range(rng.randint(1, 2)):
            held = rng.sample(entities, rng.randint(1, min(2, len(entities))))
            if program.entities and rng.random() < 0.3:
                held.append(rng.choice(program.entities))
            shared.append(uses.shared_use(rng, program, held))
        for unit in program.units:
            used = [item for item in shared if rng.random() < 0.6]
            used += [uses.local_use(rng, program, e) for e in entities if rng.random() < 0.2]
            if internal and rng.random() < 0.5:
                item = uses.local_use(rng, program, internal)
                item.text = (f"{include(self.forward)}\nnamespace {{ struct Own{self.id} : "
                             f"{self.scope}{self.base} {{ struct Tag; }}; }}\n{item.text}")
                used.append(item)
            self.arrange(unit, used)
        program.entities += entities


class DetectorFamily(Family):
    """A trait alone, which nobody specializes further."""

    def generate(self) -> None:
        self.fact_habit = self.rng.choice(HABITS)
        gate = self.pick_gate(grammar.GATES)
        self.header, trait, is_constant = self.add_trait(gate, must_be_constant=False)
        self.add_subjects(None)
        self.add_users([Entity([self.header], self.families, spell(trait.value, self.scope + name),
                               is_constant) for name in self.subjects])


class SpecializedFamily(Family):
    """A primary template of any kind, with partial and explicit specializations."""

    def __init__(self, rng: Random, program: Program) -> None:
        super().__init__(rng, program)
        self.kind = rng.choice(grammar.KINDS)
        self.signature = rng.choice(grammar.SIGNATURES)
        self.name = f"X{self.id}"
        self.is_unary = self.signature is grammar.UNARY
        self.has_gates = bool(self.kind.partial) and self.is_unary and rng.random() < 0.7
        self.template = Template(self.id, self.scope + self.kind.name.replace("$X", self.name),
                                 self.scope + self.kind.value.replace("$X", self.name))
        if self.kind.has_owner:
            self.owners = ["int, "] if self.has_gates else ["int, ", "long, "]
        self.beside_primary: list[str] = []
        # Other families' entities: one that is a member here, and one that is an argument.
        self.nested: Entity | None = None
        self.guest: Entity | None = None
        guests = [entity for entity in program.entities if entity.type]
        if guests and not self.has_gates and rng.random() < 0.3:
            self.guest = rng.choice(guests)
            self.families |= self.guest.families
        if self.kind.is_type and program.entities and rng.random() < 0.25:
            self.nested = rng.choice(program.entities)
            self.families |= self.nested.families

    def define(self, form: str, number: int, args: str, witnessed: str, **more: str) -> str:
        tag = f"{self.name}_<{'K, ' * self.kind.has_owner}{witnessed}>"
        body = f" {self.rng.choice(FIELDS)} static constexpr int value = {number};"
        if self.nested and self.nested.type and self.rng.random() < 0.7:
            body += f"\n{self.nested.type} nested; // use\n"
        return spell(form, args, X=self.name, n=number, body=body,
                     seen=witness("chose", number, tag),
                     times=f"/*oracle: * chose<{number}, {tag}>() */",
                     opened=witness("opened", self.id, "K"), **more)

    def place(self, number: int, text: str, includes: list[str], is_explicit: bool) -> None:
        """Puts a specialization in a header, beside the primary, under a macro or in a source."""
        rng, program = self.rng, self.program
        program.specializations.add(number)
        text = f"{text}\n{witness('declared', number)}"
        lines = "\n".join([*map(include, includes), self.scoped(text)])
        precedes = self.id if is_explicit else None
        # Specializing a member of one instantiation would hide the partials declared after it.
        draw = rng.uniform(0.2 if is_explicit and self.kind.has_owner else 0, 1)
        if draw < 0.1:
            self.beside_primary.append(lines)
        elif draw < 0.2:
            self.beside_primary.append(f"#ifdef WITH_{number}\n{lines}\n#endif")
            program.declarations.insert(0, (number, f"#define WITH_{number}"))
            for unit in program.units:
                if rng.random() >= self.habit[0]:
                    unit.flags.append(f"-DWITH_{number}")
        elif draw < 0.3 and self.habit != CAREFUL:
            lines = f"{include(self.header)}\n{lines}"
            self.private[rng.choice(program.units).name].append(Item(lines, self.reach, precedes))
            program.declarations.append((number, lines))
        else:
            header = self.add_header(f"special{number}.h", [self.header, *includes], text)
            self.choices.append(Choice(Item(include(header), self.reach, precedes), self.habit))
            program.declarations.append((number, include(header)))

    @property
    def reach(self) -> set[int]:
        """The other families that including the primary template uses."""
        return self.families - {self.id}

    def add_partial(self, pattern: Pattern, is_gated: bool) -> None:
        rng, program = self.rng, self.program
        number = program.number()
        args, requires, preface, includes = pattern.args, "", "", []
        if is_gated:
            program.gated.add(number)
            gate = self.pick_gate([g for g in grammar.GATES
                                   if pattern is grammar.ANY or g != grammar.OPT_IN])
            if gate == grammar.OPT_IN or pattern is grammar.ANY and rng.random() < 0.4:
                header, trait, _ = self.add_trait(gate, must_be_constant=True)
                includes.append(header)
                gate = Gate(condition=spell(trait.value, "T"))
            if program.has_concepts and rng.random() < 0.6:
                preface = f"template <class T> concept Holds{number} = {gate.constraint};\n"
                requires = f" requires Holds{number}<T>"
            else:
                args += f", {gate.void}"
        text = preface + self.define(self.kind.partial, number, args, pattern.args,
                                     params=pattern.params, requires=requires)
        self.place(number, text.replace("Base", self.base), includes, is_explicit=False)

    def add_explicit(self, args: str) -> None:
        rng, program = self.rng, self.program
        number = program.number()
        seen = witness("chose", number, f"{self.name}_<{args}>")
        if not self.kind.declaration or rng.random() < 0.4:
            text = self.define(self.kind.explicit, number, args, "", inline="inline")
            self.place(number, f"{text}\n{seen}", [], is_explicit=True)
            return
        text = self.define(self.kind.explicit, number, args, "", inline="")
        definition = Item(f"{include(self.header)}\n{self.scoped(text)}\n"
                          + witness("chose", number, f"{self.scope}{self.name}_<{args}>")
                          + witness("declared", number),
                          precedes=self.id, once_per_program=True)
        self.private[rng.choice(program.units).name].append(definition)
        if self.habit == CAREFUL or rng.random() < 0.5:
            text = self.define(self.kind.declaration, number, args, "")
            self.place(number, f"{text}\n{seen}", [], is_explicit=True)
        else:
            program.specializations.add(number)
            program.declarations.append((number, definition.text))

    def add_primary(self) -> None:
        params = self.signature.params
        text = (f"/*oracle: template <{'class K, ' * self.kind.has_owner}{params}> "
                f"struct {self.name}_; */\n")
        text += self.define(self.kind.primary, self.program.number(), self.signature.args,
                            self.signature.args, params=params + ", class = void" * self.has_gates)
        self.add_header(self.header, self.includes, text, can_be_system=not self.beside_primary)
        self.program.files[self.header] += "".join(f"{s}\n" for s in self.beside_primary)

    @property
    def includes(self) -> list[str]:
        return [self.forward, *(h for e in (self.nested, self.guest) if e for h in e.headers)]

    def concrete(self, example: str) -> str:
        a, b = (self.scope + name for name in self.rng.sample(self.subjects, 2))
        text = fill(example, A=self.guest.type if self.guest else a, B=b)
        return text.replace("Base::", f"{self.scope}{self.base}::")

    def with_owner(self, args: str) -> str:
        return self.rng.choice(self.owners) + args

    def entity(self, args: str) -> Entity:
        return Entity([self.header], self.families, spell(self.template.value, args),
                      self.kind.is_constant, spell(self.template.name, args) * self.kind.is_type)

    def generate(self) -> None:
        rng, program = self.rng, self.program
        program.templates[self.name] = self.template
        program.declarations.append((0, include(self.header)))
        patterns = rng.sample(self.signature.patterns, rng.randint(1, 2))
        if self.is_unary and rng.random() < 0.3:
            # Neighbours in the table overlap, which calls for partial ordering.
            start = rng.randrange(len(self.signature.patterns) - 2)
            patterns = list(self.signature.patterns[start:start + 3])
        gated = []
        if self.has_gates:
            gated = rng.choices([grammar.ANY, grammar.POINTER], [4, 1], k=rng.choice([1, 1, 1, 2]))
            patterns = patterns[:rng.choice([0, 0, 1])]
        if self.kind.partial:
            for pattern in patterns:
                self.add_partial(pattern, is_gated=False)
            for pattern in gated:
                self.add_partial(pattern, is_gated=True)
        examples = [example for pattern in patterns + gated for example in pattern.examples]
        arguments = list(dict.fromkeys(self.with_owner(self.concrete(rng.choice(examples)))
                                       for _ in range(rng.randint(2, 4))))
        if not self.kind.partial or rng.random() < 0.3:
            for args in rng.sample(arguments, rng.randint(1, min(2, len(arguments)))):
                self.add_explicit(args)
        self.add_primary()
        can_recur = self.is_unary and self.kind.is_type and not self.kind.has_owner
        self.add_subjects(self.template if can_recur and self.includes == [self.forward] else None)
        entities = [self.entity(args) for args in arguments]
        if self.kind is grammar.CLASS and rng.random() < 0.15:
            self.add_extern_template(entities[0])
        own = self.with_owner(rng.choice([f"Own{self.id}", f"Own{self.id} *"]))
        self.add_users(entities, self.entity(own) if self.is_unary and rng.random() < 0.2 else None)

    def add_extern_template(self, entity: Entity) -> None:
        promise = self.program.add_header(f"extern{self.id}.h", [self.header],
                                          f"extern template struct {entity.type}; // use")
        entity.headers = [promise]
