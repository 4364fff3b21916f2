#!/usr/bin/env python3
"""Holds the #include lines of the checker against the table in its layers.txt.

    check_layers.py CHECKER_FOLDER
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

INCLUDE = re.compile(r'\s*#\s*include\s*(["<])([^">]+)')
KERNEL_FILE = re.compile(r'"/(proc|sys)/')
# These C++ headers are the usual way to POSIX functions.
POSIX_WRAPPERS = {"csignal", "ctime"}


def read_table(path: Path) -> dict[str, set[str]]:
    rows = re.findall(r"^([a-z]+):(.*)$", path.read_text(), re.M)
    return {layer: set(allowed.split()) for layer, allowed in rows}


def layer_needed_by(line: str) -> str:
    """The name, as in the table, of what the line uses. Empty if every layer may use it."""
    include = INCLUDE.match(line)
    if not include:
        return "posix" if KERNEL_FILE.search(line) else ""
    folder = include[2].split("/")[0]
    if folder == "llvm":
        return ""
    if folder in ("clang", "clang-tidy"):
        return "clang"
    if include[1] == "<":
        return "posix" if include[2].endswith(".h") or folder in POSIX_WRAPPERS else ""
    return folder


def faults(checker: Path) -> Iterator[str]:
    table = read_table(checker / "layers.txt")
    below = {"clang", "posix"}
    for layer, allowed in table.items():
        for name in sorted(allowed - below):
            yield f"{checker}/layers.txt: '{layer}' may use '{name}', which must then come first"
        below.add(layer)

    for path in sorted(checker.glob("*/**/*")):
        if path.suffix not in (".h", ".cpp", ".def"):
            continue
        layer = path.relative_to(checker).parts[0]
        for number, line in enumerate(path.read_text().splitlines(), 1):
            needed = layer_needed_by(line)
            if needed and needed != layer and needed not in table.get(layer, ()):
                yield f"{path}:{number}: layers.txt does not let '{layer}' use '{needed}'"


def main() -> int:
    found = list(faults(Path(sys.argv[1])))
    for fault in found:
        print(fault, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
