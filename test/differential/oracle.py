"""Has Clang print which definition and layout each TU of a program got.

The program's witnesses call deprecated function templates, so that a warning spells out their
arguments at the moment of instantiation. Nothing is linked or run, and one compiler process takes
the TUs of many programs.
"""

import hashlib
import json
import re
import subprocess
import tempfile
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from program import Key, Program, include, spell

WITNESSES = """\
#define WITNESS(name, ...) template <__VA_ARGS__> [[deprecated]] constexpr int name() { return 1; }
WITNESS(chose, int, class)
WITNESS(opened, int, class)
WITNESS(declared, int)
WITNESS(defines, int...)
WITNESS(holds, int, int)
WITNESS(asks, int)
#define assert(condition)
"""
EVENT = re.compile(r"warning: '(chose|opened|declared|defines|holds|asks)<(.*)>' is deprecated")
CHOICE = re.compile(r"(\d+), (?:\w+::)?(\w+)_<(.*)>")


@dataclass
class Transcript:
    """What one TU printed. A time is a position in its output."""

    chosen: dict[Key, int] = field(default_factory=dict)
    chosen_at: dict[Key, int] = field(default_factory=dict)
    declared_at: dict[int, int] = field(default_factory=dict)
    # When a class template that has a member template was instantiated, by family and argument.
    opened_at: dict[tuple[int, str], int] = field(default_factory=dict)
    # The variant and the layout of a definition, by its number and its symbol's.
    definitions: dict[tuple[int, int], tuple[int, ...]] = field(default_factory=dict)
    sizes: dict[int, int] = field(default_factory=dict)
    # The first error, by the question of a reference that raised it; -1 is before any question.
    errors: dict[int, str] = field(default_factory=dict)


def read_transcript(lines: list[str]) -> Transcript:
    result, question = Transcript(), -1
    for time, line in enumerate(lines):
        event = EVENT.search(line)
        if not event:
            result.errors.setdefault(question, line)
        elif event[1] == "chose":
            choice = CHOICE.fullmatch(event[2])
            assert choice, line
            if "(anonymous namespace)" not in line:
                result.chosen.setdefault((choice[2], choice[3]), int(choice[1]))
                result.chosen_at.setdefault((choice[2], choice[3]), time)
        elif event[1] == "opened":
            family, argument = event[2].split(", ")
            result.opened_at[int(family), argument] = time
        else:
            number, *rest = map(int, event[2].split(", "))
            if event[1] == "declared":
                result.declared_at[number] = time
            elif event[1] == "defines":
                result.definitions[number, rest[0]] = tuple(rest[1:])
            elif event[1] == "holds":
                result.sizes[number] = rest[0]
            else:
                question = number
    return result


@dataclass
class Observation:
    """What a program's TUs chose, and what they would have chosen had they seen more first."""

    units: list[Transcript]
    # Each reference maps a key to the definition chosen, and lacks it if asking was an error.
    # This one saw first all that any TU sees.
    ideal: dict[Key, int] = field(default_factory=dict)
    # For each TU, one that saw first all that the TU sees sooner or later.
    reordered: list[dict[Key, int]] = field(default_factory=list)
    # For each TU, one that also saw the other TUs' specializations, but not their facts.
    informed: list[dict[Key, int]] = field(default_factory=list)


@dataclass
class Job:
    """Headers, and source texts to compile against them, each with its flags."""

    headers: dict[str, str]
    sources: list[tuple[str, list[str]]]


def activate(text: str, keep_uses: bool) -> str:
    """Switches the witnesses on, which a system header would silence."""
    text = re.sub(r"/\*oracle: (.*?) \*/", r"\1", text)
    text = re.sub(r"^(#include <|#pragma GCC system_header).*", "", text, flags=re.M)
    return text if keep_uses else re.sub(r"^.*// use$", "", text, flags=re.M)


def make_job(program: Program, sources: list[tuple[str, list[str]]], keep_uses: bool) -> Job:
    """Moves -D flags into the text and drops -O, so that more sources can share a process."""
    headers = {name: activate(text, keep_uses) for name, text in program.files.items()
               if name.endswith(".h")}
    return Job(headers, [
        (WITNESSES + "".join(f"#define {flag[2:]} 1\n" for flag in flags if flag.startswith("-D"))
         + activate(text, keep_uses), [flag for flag in flags if flag[1] not in "DO"])
        for text, flags in sources])


def plan_references(program: Program, units: list[Transcript]) -> list[tuple[set[int], list[Key]]]:
    """Returns what each reference sees and asks: the ideal one, then two for each TU."""
    declared = {number for unit in units for number in unit.declared_at}
    plans = [(declared, sorted({key for unit in units for key in unit.chosen}))]
    for unit in units:
        own = set(unit.declared_at)
        plans += [(own, sorted(unit.chosen)),
                  (own | declared & program.specializations, sorted(unit.chosen))]
    return plans


def reference(program: Program, sees: set[int], keys: list[Key]) -> tuple[str, list[str]]:
    lines = [text for number, text in program.declarations if not number or number in sees]
    lines += [include(fact.header) for number, fact in program.facts.items() if number in sees]
    for index, (name, args) in enumerate(keys):
        lines += [f"static_assert(asks<{index}>());",
                  f"int ask{index}() {{ return {spell(program.templates[name].value, args)}; }}"]
    return "\n".join(lines), ["-std=c++20"]


def answers(program: Program, transcript: Transcript, keys: list[Key]) -> dict[Key, int]:
    """Drops what a reference chose after an error, which a gate trait passes on silently."""
    if -1 in transcript.errors:
        raise RuntimeError(f"a reference does not compile: {transcript.errors[-1]}")
    spoiled = {program.group(keys[index]) for index in transcript.errors}
    return {key: number for key, number in transcript.chosen.items()
            if program.group(key) not in spoiled}


class Oracle:
    def __init__(self, compiler: str, cache: Path | None) -> None:
        self.compiler = compiler
        self.cache = cache
        self.version = subprocess.run([compiler, "--version"], check=True, capture_output=True,
                                      text=True).stdout
        if cache:
            cache.mkdir(parents=True, exist_ok=True)

    def compile(self, jobs: list[Job]) -> list[list[list[str]]]:
        """Returns the witnesses' warnings and the errors of each source of each job."""
        output: list[list[list[str]]] = [[[] for _ in job.sources] for job in jobs]
        batches = defaultdict(list)
        with tempfile.TemporaryDirectory() as root:
            for j, job in enumerate(jobs):
                Path(root, str(j)).mkdir()
                for name, text in job.headers.items():
                    Path(root, str(j), name).write_text(text)
                for s, (text, flags) in enumerate(job.sources):
                    Path(root, f"{j}/{s}.cpp").write_text(f'#pragma message "TU {j} {s}"\n{text}\n')
                    batches[tuple(flags)].append(f"{j}/{s}.cpp")
            for options, paths in batches.items():
                done = subprocess.run(
                    [self.compiler, "-cc1", "-fsyntax-only", "-fno-caret-diagnostics", *options,
                     *paths], cwd=root, capture_output=True, text=True)
                if done.returncode not in (0, 1) or done.stderr.count("warning: TU ") != len(paths):
                    raise RuntimeError(f"{self.compiler} failed:\n{done.stderr[-2000:]}")
                for line in done.stderr.splitlines():
                    if start := re.search(r"warning: TU (\d+) (\d+)", line):
                        lines = output[int(start[1])][int(start[2])]
                    elif " error: " in line or EVENT.search(line):
                        lines.append(line)
        return output

    def run(self, jobs: list[Job]) -> list[list[Transcript]]:
        digests = [hashlib.sha256(repr((self.version, job)).encode()).hexdigest() for job in jobs]
        known = {digest: json.loads((self.cache / digest).read_text()) for digest in digests
                 if self.cache and (self.cache / digest).exists()}
        fresh = {digest: job for digest, job in zip(digests, jobs) if digest not in known}
        for digest, output in zip(fresh, self.compile(list(fresh.values()))):
            known[digest] = output
            if self.cache:
                with tempfile.NamedTemporaryFile("w", dir=self.cache, delete=False) as entry:
                    json.dump(output, entry)
                Path(entry.name).replace(self.cache / digest)
        return [[read_transcript(lines) for lines in known[digest]] for digest in digests]

    def observe(self, programs: list[Program]) -> list[Observation | None]:
        """Returns None for a program that does not compile, TU by TU or put together."""
        compiled = self.run([
            make_job(p, [(p.files[unit.name], unit.flags) for unit in p.units], keep_uses=True)
            for p in programs])
        plans = {index: plan_references(programs[index], units)
                 for index, units in enumerate(compiled) if not any(unit.errors for unit in units)}
        jobs = [make_job(programs[index], [reference(programs[index], *one) for one in plan],
                         keep_uses=False) for index, plan in plans.items()]
        results: list[Observation | None] = [None] * len(programs)
        for (index, plan), transcripts in zip(plans.items(), self.run(jobs)):
            # Clang takes two partials that differ only inside void_t for one (CWG 1980).
            if "redefinition" not in transcripts[0].errors.get(-1, ""):
                ideal, *rest = [answers(programs[index], transcript, keys)
                                for transcript, (_, keys) in zip(transcripts, plan)]
                results[index] = Observation(compiled[index], ideal, rest[::2], rest[1::2])
        return results
