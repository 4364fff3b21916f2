#!/usr/bin/env python3
"""Checks a generated project of 10,000 translation units, and one of 1,000."""

import argparse
import sys
import tempfile
from pathlib import Path

from costs import Cost, built_tool, measure, show

LIBRARY_SIZE = 50
CORE_CLASSES = 40
OWN_CLASSES = 10

CORE = """#pragma once
template <class T, class = void> struct Ref { T *target; T &operator*() const { return *target; } };
template <class T> struct Ref<T, typename T::Saved> { T *target; long id; };
template <class T> struct List { T *items; int size; T &at(int i) { return items[i]; } };
struct Actor {};
""" + "".join(f"struct Core{n} {{ List<Ref<Core{n}>> peers; "
              f"int count() const {{ return peers.size + {n}; }} }};\n"
              for n in range(CORE_CLASSES))


def library_header(library: int) -> str:
    return '#pragma once\n#include "core.h"\n' + "".join(
        f"struct Part{library}_{n} {{ Ref<Core{(library + n) % CORE_CLASSES}> core; "
        f"List<Part{library}_{n}> more; int count() const {{ return (*core).count(); }} }};\n"
        for n in range(OWN_CLASSES))


def source(library: int, number: int) -> str:
    own, part = f"Own{library}_{number}", f"Part{library}_{number % OWN_CLASSES}"
    return (f'#include "lib{library}.h"\n#include "lib{library // 2}.h"\n'
            f"struct {own} {{ List<{part}> parts; }};\n"
            f"int work(List<{own}> &all) {{ return all.at(0).parts.at({number}).count(); }}\n")


def generate(root: Path, units: int) -> Path:
    """Each library has a test program, which links the first library too. One more program links
    them all, and has the only fault."""
    libraries = range(max(1, units // LIBRARY_SIZE))
    files = {"core.h": CORE,
             "wide.h": '#include "core.h"\ntemplate <> struct Ref<Actor> { long id[2]; };\n',
             "sees.cpp": '#include "wide.h"\nRef<Actor> hero;\n',
             "main.cpp": '#include "core.h"\nRef<Actor> villain;\nint main() {}\n'}
    script = ["cmake_minimum_required(VERSION 3.20)", "project(scale CXX)"]
    for library in libraries:
        sources = {f"lib{library}_{n}.cpp": source(library, n) for n in range(LIBRARY_SIZE - 1)}
        files.update(sources)
        files[f"lib{library}.h"] = library_header(library)
        files[f"test{library}.cpp"] = f'#include "lib{library}.h"\nint main() {{}}\n'
        script += [f"add_library(lib{library} STATIC {' '.join(sources)})",
                   f"target_compile_definitions(lib{library} PRIVATE BUILDING_LIB{library})",
                   f"add_executable(test{library} test{library}.cpp)",
                   f"target_link_libraries(test{library} lib{library} lib0)"]
    script += ["add_executable(everything main.cpp sees.cpp)",
               f"target_link_libraries(everything {' '.join(f'lib{n}' for n in libraries)})"]
    files["CMakeLists.txt"] = "\n".join(script) + "\n"

    root.mkdir()
    for name, text in files.items():
        (root / name).write_text(text)
    measure(["cmake", "-S", root, "-B", root / "build", "-G", "Ninja",
             "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"])
    return root / "build"


def check(tool: Path, build: Path) -> Cost:
    cost = measure([tool, "-p", build, "-j2", "--stats"], statuses=(1,))
    print(cost.stderr, file=sys.stderr, flush=True)
    if cost.stdout.count("warning:") != 1 or "'Ref<Actor>'" not in cost.stdout:
        sys.exit(f"expected the one finding about Ref<Actor>, not:\n{cost.stdout}")
    return cost


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", required=True, type=Path, help="the top-level build folder")
    parser.add_argument("--sample", type=int, default=10_000, metavar="N",
                        help="the number of units in the larger project")
    options = parser.parse_args()
    tool = built_tool(options.build.resolve())

    cold, warm = [], []
    with tempfile.TemporaryDirectory() as folder:
        for units in options.sample // 10, options.sample:
            build = generate(Path(folder, str(units)), units)
            cold.append(check(tool, build))
            warm.append(check(tool, build))

    print(f"{options.sample:,} generated units against {options.sample // 10:,}")
    for name, (small, large) in {"cold run": cold, "warm run": warm}.items():
        show(f"{name}, CPU time", f"{large.cpu:.2f} s / {small.cpu:.2f} s", large.cpu / small.cpu,
             "at most 12")
        show(f"{name}, peak memory", f"{large.megabytes:.0f} MB / {small.megabytes:.0f} MB",
             large.megabytes / small.megabytes, "at most 12, and under 2048 MB")


if __name__ == "__main__":
    main()
