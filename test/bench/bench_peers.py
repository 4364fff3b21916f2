#!/usr/bin/env python3
"""Runs GCC's -Wodr, gold's --detect-odr-violations, cppcheck and odr-tidy on the acceptance cases.

A peer flags a case if it prints any warning about the one-definition rule, whatever it names.
"""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "support"))
from cases import WARNING, Case, acceptance_cases  # noqa: E402

# Says whether a tool flags a case that is unpacked in a folder.
Tool = Callable[[Case, Path], bool]


def output_of(command: list[str], root: Path, statuses: tuple[int, ...] = (0,)) -> str:
    done = subprocess.run(command, cwd=root, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode not in statuses:
        sys.exit(f"bench_peers.py: error: {command[0]} failed in {root.name}:\n{done.stdout}")
    return done.stdout


def build(case: Case, root: Path, flags: list[str], link_flags: list[str]) -> str:
    """Compiles and links a case with GCC, and returns all that was printed."""
    # GCC rejects a late partial specialization. As a warning, that lets the link go ahead.
    flags = [*flags, "-fpermissive"]
    if "CMakeLists.txt" in case.files:
        folder = tempfile.mkdtemp(dir=root)
        output_of(["cmake", "-B", folder, "-G", "Ninja", "-DCMAKE_CXX_COMPILER=g++",
                   f"-DCMAKE_CXX_FLAGS={' '.join(flags)}",
                   *(f"-DCMAKE_{kind}_LINKER_FLAGS={' '.join(link_flags)}"
                     for kind in ("EXE", "SHARED"))], root)
        return output_of(["cmake", "--build", folder, "-j", "1"], root)
    printed = [output_of(["g++", *flags, *case.flags(source), "-c", source, "-o", f"{source}.o"],
                         root) for source in case.sources]
    objects = [f"{source}.o" for source in case.sources]
    return "".join(printed) + output_of(["g++", *flags, *link_flags, *objects], root)


def gcc(case: Case, root: Path) -> bool:
    """Gives GCC two chances, and counts what its front end says of a late specialization."""
    return any(re.search(r"\[-W(odr|lto-type-mismatch)\]|after instantiation",
                         build(case, root, [level, "-flto", "-Wodr"], []))
               for level in ("-O0", "-O2"))


def gold(case: Case, root: Path) -> bool:
    return "possible ODR violation" in build(
        case, root, ["-O0", "-g"], ["-fuse-ld=gold", "-Wl,--detect-odr-violations"])


def cppcheck(case: Case, root: Path) -> bool:
    """Given a compile database, cppcheck compares files only if it has a folder of its own."""
    return "ctuOneDefinitionRuleViolation" in output_of(
        ["cppcheck", "--quiet", "--enable=all", "--project=build/compile_commands.json",
         f"--cppcheck-build-dir={tempfile.mkdtemp(dir=root)}"], root)


def odr_tidy(executable: Path) -> Tool:
    def flags(case: Case, root: Path) -> bool:
        return bool(WARNING.search(output_of([str(executable), "-p", "build"], root, (0, 1))))
    return flags


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--build", type=Path, required=True, help="the top-level build folder")
    parser.add_argument("--verbose", action="store_true", help="list who flags each case")
    options = parser.parse_args()
    executable = options.build.resolve() / "bin/odr-tidy"
    for program in ("g++", "ld.gold", "cppcheck", "cmake", "ninja", str(executable)):
        if not shutil.which(program):
            sys.exit(f"bench_peers.py: error: cannot find {program}")

    peers: dict[str, Tool] = {
        "g++ -flto -Wodr": gcc, "gold --detect-odr-violations": gold, "cppcheck": cppcheck}
    tools = {**peers, "odr-tidy": odr_tidy(executable)}
    # The other folders are about how a finding is told, which the peers do not attempt.
    cases = [case for case in acceptance_cases() if case.path.parent.name in ("hazards", "clean")]
    flagged: dict[str, set[Case]] = {name: set() for name in tools}
    for case in cases:
        with tempfile.TemporaryDirectory(suffix=f"-{case.path.stem}") as folder:
            case.unpack(Path(folder), "g++")
            names = [name for name, tool in tools.items() if tool(case, Path(folder))]
        for name in names:
            flagged[name].add(case)
        if options.verbose:
            print(f"{case.path.parent.name}/{case.path.stem}: {', '.join(names) or '-'}")

    rows = {name: flagged[name] for name in peers}
    rows["any of these three"] = set().union(*rows.values())
    rows["odr-tidy"] = flagged["odr-tidy"]
    hazards = {case for case in cases if case.expected}
    print(f"{'':30}{'hazards flagged':>17}{'clean cases flagged':>21}")
    for name, found in rows.items():
        print(f"{name:30}{f'{len(found & hazards)} of {len(hazards)}':>17}"
              f"{f'{len(found - hazards)} of {len(cases) - len(hazards)}':>21}")


if __name__ == "__main__":
    main()
