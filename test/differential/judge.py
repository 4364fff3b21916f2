"""Turns what the oracle observed into hazards, and holds the checker's findings against them."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

from oracle import Observation, Transcript
from program import Key, Program, spell

MISSING = "odr-missing-specialization"
LATE = "odr-late-specialization"
UNSTABLE = "odr-unstable-specialization"
CONFLICTING = "odr-conflicting-definition"
CHECKS = [MISSING, LATE, UNSTABLE, CONFLICTING]

# An element of "findings" in the JSON report.
Finding = dict[str, Any]

QUOTED = re.compile(r"(?<!\w)'((?:'.'|[^'])+)'")
SIZES = re.compile(r"'(Holder\d+)' is (\d+) bytes? \D*?and (\d+)")


@dataclass
class Hazard:
    """One definition, or one specialization together with the gate traits behind it."""

    # What a finding may name.
    names: list[str] = field(default_factory=list)
    # Pairs of a name and a check. Each justifies one finding.
    causes: set[tuple[str, str]] = field(default_factory=set)
    # False if it shows only in a TU that nobody wrote: one that brings together a use and a class
    # definition or overload that never meet, or in which asking is an error. Either answer passes.
    is_certain: bool = False
    # No two TUs disagree yet.
    is_latent: bool = True
    # The macro, flag, pair of files or specialization behind it, if it has just one.
    origins: set[str] = field(default_factory=set)
    # For a specialization, the number of its family of templates.
    family: int | None = None

    @property
    def checks(self) -> set[str]:
        return {check for _, check in self.causes}

    def __str__(self) -> str:
        return f"{' or '.join(self.names)} [{', '.join(sorted(self.checks))}]"


def explain(program: Program, unit: Transcript, key: Key, wanted: int | None) -> set[str]:
    """Returns the checks that describe why the TU did not choose the wanted definition."""
    if wanted is None:
        return {MISSING, LATE, UNSTABLE}
    if wanted not in program.specializations:
        return {UNSTABLE}
    time = unit.chosen_at[key]
    # Clang ignores a member template's partial that follows the enclosing class's instantiation.
    owner = (program.templates[key[0]].family, key[1].partition(", ")[0])
    deadline = min(time, unit.opened_at.get(owner, time))
    if wanted not in unit.declared_at:
        checks = {MISSING}
    elif unit.declared_at[wanted] > deadline:
        checks = {LATE}
    else:
        return {UNSTABLE}
    uninformed = any(fact.subject in key[1] and unit.declared_at.get(number, time) >= time
                     for number, fact in program.facts.items())
    return checks | {UNSTABLE} if wanted in program.gated and uninformed else checks


def template_hazard(program: Program, seen: Observation, keys: list[Key]) -> Hazard:
    """Judges the keys of one family that have the same arguments, gate traits first."""
    hazard = Hazard(family=program.templates[keys[0][0]].family)
    misled: set[int] = set()  # The TUs in which a gate trait went wrong.
    for key in keys:
        template = program.templates[key[0]]
        name = spell(template.name, key[1])
        users = [(i, unit) for i, unit in enumerate(seen.units) if key in unit.chosen]
        disagree = len({unit.chosen[key] for _, unit in users}) > 1
        hazard.is_certain |= disagree
        hazard.is_latent &= not disagree
        for index, unit in users:
            got, ideal = unit.chosen[key], seen.ideal.get(key)
            nearer = {reference[index][key] for reference in (seen.reordered, seen.informed)
                      if key in reference[index]}
            wanted = {ideal, *nearer}
            if wanted == {got}:
                continue
            hazard.is_certain |= ideal not in (None, got) and bool(nearer - {got})
            checks = set().union(*(explain(program, unit, key, w) for w in wanted - {got}))
            if template.is_gate:
                misled.add(index)
            elif index in misled:
                checks.discard(UNSTABLE)
            # The opt-ins of a gate share one number, but each has a header to itself.
            hazard.origins |= {name if template.is_gate else f"specialization {number}"
                               for number in wanted - {got}}
            hazard.causes |= {(name, check) for check in checks}
            if name not in hazard.names:
                hazard.names.append(name)
        if disagree and not template.is_gate and len(hazard.causes) == 1:
            hazard.names = [name]  # One cause: the warning names the outermost difference.
    return hazard


def find_hazards(program: Program, seen: Observation) -> list[Hazard]:
    groups = defaultdict(list)
    keys = {key for unit in seen.units for key in unit.chosen}
    for key in sorted(keys, key=lambda key: (not program.templates[key[0]].is_gate, key)):
        groups[program.group(key)].append(key)
    hazards = [template_hazard(program, seen, group) for group in groups.values()]

    variants = defaultdict(set)
    for unit in seen.units:
        for symbol, variant in unit.definitions.items():
            variants[symbol].add(variant)
    for number in sorted({symbol[0] for symbol, found in variants.items() if len(found) > 1}):
        name = program.names[number]
        hazards.append(Hazard([name], {(name, CONFLICTING)}, is_certain=True, is_latent=False,
                              origins={program.origins[number]}))
    return [hazard for hazard in hazards if hazard.causes]


def is_named(name: str, quoted: str) -> bool:
    """Allows for namespaces, a default argument, a member, and the inner layers of a trait."""
    name, quoted = (re.sub(r"\bn\d+::|, void(?=>)| |(Holds|Layer)(?=<)", "", text)
                    for text in (name, quoted))
    return re.match(rf"{re.escape(name)}($|::|<)", quoted) is not None


def must_share_cause(first: Hazard, second: Hazard) -> bool:
    return (len(first.origins) == 1 and first.origins == second.origins
            and first.checks == second.checks and first.checks <= {MISSING, CONFLICTING})


def may_share_cause(first: tuple[Hazard, Finding], second: tuple[Hazard, Finding]) -> bool:
    (one, its_finding), (other, other_finding) = first, second
    if one.family is None or other.family is None:
        return one.origins == other.origins
    # A source file can hold specializations and overloads for several families.
    return (one.family == other.family
            or its_finding["cause"]["file"] == other_finding["cause"]["file"])


def judge_grouping(found: list[tuple[Hazard, Finding]]) -> list[str]:
    faults = []
    for first, second in combinations(found, 2):
        together = first[1]["causeId"] == second[1]["causeId"]
        if together and not may_share_cause(first, second):
            faults.append(f"joined: {first[0]} and {second[0]} have no cause in common")
        elif not together and first[0] is not second[0] and must_share_cause(first[0], second[0]):
            faults.append(f"split: {first[0]} and {second[0]} have one cause")
    return faults


def judge(program: Program, seen: Observation, hazards: list[Hazard],
          findings: list[Finding]) -> list[str]:
    """Returns the ways in which the checker's findings are wrong."""
    faults = []
    counts = [0] * len(hazards)
    found = []
    for finding in findings:
        message, check = finding["message"], finding["check"]
        quoted = QUOTED.search(message)
        index = next((i for i, hazard in enumerate(hazards)
                      if quoted and any(is_named(name, quoted[1]) for name in hazard.names)), None)
        if index is None:
            faults.append(f"false alarm: {message} [{check}]")
            continue
        counts[index] += 1
        found.append((hazards[index], finding))
        if check not in hazards[index].checks:
            faults.append(f"wrong check: {check} for {hazards[index]}")
        if sizes := SIZES.search(message):
            real = {size for unit in seen.units for number, size in unit.sizes.items()
                    if program.names[number] == sizes[1]}
            if not {int(sizes[2]), int(sizes[3])} <= real:
                faults.append(f"wrong sizes: they are {sorted(real)}, not as in: {message}")
    for hazard, count in zip(hazards, counts):
        if count == 0 and hazard.is_certain:
            faults.append(f"miss: {hazard}")
        elif count > len(hazard.causes):
            faults.append(f"repeated: {count} findings for {hazard}")
    return faults + judge_grouping(found)
