#!/usr/bin/env python3
"""Measures what the plugin and --linked add to an -O2 build of googletest and its tests.

Each source is compiled with and without the plugin at once, on one core, so that both compiles
meet the same interference.
"""

import argparse
import shlex
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bench_googletest import GOOGLETEST, clang_of, configure
from costs import Cores, built_tool, measure, show


def steps_of(project: Path, targets: list[str]) -> list[str]:
    return measure(["ninja", "-C", project, "-t", "commands", *targets]).stdout.splitlines()


def sample(project: Path, count: int) -> list[str]:
    """Evenly spaced programs, in the order of their names."""
    listing = measure(["ninja", "-C", project, "-t", "targets", "all"]).stdout.splitlines()
    programs = sorted(line.split(":")[0] for line in listing if "CXX_EXECUTABLE_LINKER" in line)
    count = min(count or len(programs), len(programs))
    print(f"{count} of googletest's {len(programs)} programs, with their libraries")
    return [programs[(2 * i + 1) * len(programs) // (2 * count)] for i in range(count)]


class Build:
    def __init__(self, project: Path, plugin: Path) -> None:
        self.project, self.plugin = project, plugin
        self.cores = Cores()

    def compile_twice(self, step: str) -> tuple[float, float, int, int]:
        """Returns the CPU times, then the sizes, without the plugin and with it."""
        words = shlex.split(step)
        output = self.project / words[words.index("-o") + 1]
        output.parent.mkdir(parents=True, exist_ok=True)
        plain = output.with_suffix(".plain")
        before, after = (cost.cpu for cost in self.cores.side_by_side(
            [[*words, "-o", plain], [*words, f"-fplugin={self.plugin}"]], self.project))
        print(f"{output.name}: {before:.2f} s, and {after:.2f} s with the plugin", file=sys.stderr)
        return before, after, plain.stat().st_size, output.stat().st_size


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", required=True, type=Path, help="the top-level build folder")
    parser.add_argument("--sample", type=int, default=6, metavar="N",
                        help="build N programs (default: 6); 0 builds them all")
    options = parser.parse_args()
    top = options.build.resolve()
    tool = built_tool(top)
    measure(["cmake", "--build", top, "--target", "odr-tidy-plugin"])
    if not GOOGLETEST.is_dir():
        sys.exit(f"{GOOGLETEST} is missing; on Debian, install googletest")

    with tempfile.TemporaryDirectory() as folder:
        project = configure(GOOGLETEST, Path(folder), str(clang_of(top)), "-DCMAKE_CXX_FLAGS=-O2",
                            "-Dgtest_build_tests=ON", "-Dgmock_build_tests=ON")
        programs = sample(project, options.sample)
        steps = steps_of(project, programs)
        compiles = [step for step in steps if " -c " in step]
        build = Build(project, top / "lib/libodr-tidy-plugin.so")
        with ThreadPoolExecutor(build.cores.count) as pool:
            before, after, small, large = map(sum, zip(*pool.map(build.compile_twice, compiles)))
        (project / "lib").mkdir(exist_ok=True)
        linking = sum(measure(["sh", "-c", step], project).cpu
                      for step in steps if step not in compiles)
        check = measure([tool, "--linked", *programs], project, statuses=(0, 1))
        print(check.stderr, file=sys.stderr, end="")

    whole = before + linking
    show("CPU time that the plugin adds / the build", f"{after - before:.1f} s / {whole:.1f} s",
         (after - before) / whole, "at most 0.03")
    show("--linked on all the programs / the build", f"{check.cpu:.2f} s / {whole:.1f} s",
         check.cpu / whole, "at most 0.02")
    show(f"growth of {len(compiles)} objects / their size",
         f"{(large - small) / 1024:.0f} KB / {small / 1024:.0f} KB", (large - small) / small)


if __name__ == "__main__":
    main()
