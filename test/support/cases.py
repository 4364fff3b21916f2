"""Reads a test case, a small program in split-file format, and lays it out as a project.

    cases.py CASE FOLDER

Lines before the first part describe the case:

    // EXPECT: CHECK TEXT     one warning of CHECK, or of one of A|B, has TEXT in its message
    // EXPECT: clean          there is no warning
    // REJECTED: WHY          Clang cannot compile it, so it is for the command alone
    // STD: c++20             the language level, c++17 by default
    // FLAGS a.cpp: -DX       more flags for one source

A case with a CMakeLists.txt part is configured with CMake and Ninja. In any other, all .cpp
parts make one program. Nothing is compiled.
"""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

LIT = Path(__file__).resolve().parent.parent / "lit"
WARNING = re.compile(r"^.*?:\d+:\d+: (?:warning|error): (.*) \[(odr-[a-z-]+)[^\]]*\]$", re.M)


def meets(warning: tuple[str, str], checks: str, text: str) -> bool:
    """Whether a match of WARNING is what an EXPECT line asks for."""
    return warning[1] in checks.split("|") and text in warning[0]


class Case:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.header, *parts = re.split(r"^//--- (\S+)[ \t]*\n", path.read_text(), flags=re.M)
        self.files: dict[str, str] = dict(zip(parts[::2], parts[1::2]))
        self.sources = [name for name in self.files if name.endswith(".cpp")]
        self.expected: list[tuple[str, str]] = re.findall(
            r"^// EXPECT: *(odr-\S+) *(.*?) *$", self.header, re.M)

    def flags(self, source: str) -> list[str]:
        level = re.search(r"^// STD: *(\S+)", self.header, re.M)
        more = re.findall(rf"^// FLAGS {re.escape(source)}: *(.*)$", self.header, re.M)
        return [f"-std={level[1] if level else 'c++17'}", *shlex.split(" ".join(more))]

    def unpack(self, root: Path, compiler: str = "clang++") -> Path:
        """Writes the files into root, and returns the build folder."""
        build = root / "build"
        build.mkdir(parents=True)
        for name, text in self.files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text)
        if "CMakeLists.txt" in self.files:
            subprocess.run(["cmake", "-S", root, "-B", build, "-G", "Ninja",
                            f"-DCMAKE_CXX_COMPILER={compiler}",
                            "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"],
                           check=True, stdout=subprocess.DEVNULL)
        else:
            commands = [{"directory": str(root), "file": source,
                         "arguments": [compiler, *self.flags(source), "-c", source,
                                       "-o", f"build/{source}.o"]}
                        for source in self.sources]
            (build / "compile_commands.json").write_text(json.dumps(commands, indent=1))
        return build

    def mismatches(self, output: str) -> list[str]:
        """Says how the warnings in output depart from the EXPECT lines."""
        warnings = WARNING.findall(output)
        faults = []
        for check, text in sorted(self.expected, key=lambda pair: -len(pair[1])):
            found = next((w for w in warnings if meets(w, check, text)), None)
            if found:
                warnings.remove(found)
            else:
                faults.append(f"missed: {check} {text}")
        return faults + [f"unexpected: {message} [{check}]" for message, check in warnings]


def acceptance_cases() -> list[Case]:
    """The programs that every front end must judge alike."""
    cases = [Case(path) for path in sorted((LIT / "cases").glob("*/*.cpp"))]
    return [case for case in cases if "// REJECTED:" not in case.header]


if __name__ == "__main__":
    folder = Path(sys.argv[2])
    shutil.rmtree(folder, ignore_errors=True)
    Case(Path(sys.argv[1])).unpack(folder)
