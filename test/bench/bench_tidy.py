#!/usr/bin/env python3
"""Times clang-tidy with one trivial check over googletest, with and without the module."""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from bench_googletest import GOOGLETEST, clang_of, commands_of, configure, sample
from costs import measure, show

TRIVIAL = "-checks=-*,misc-unused-alias-decls"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", required=True, type=Path, help="the top-level build folder")
    parser.add_argument("--sample", type=int, metavar="N", help="measure only N of the commands")
    options = parser.parse_args()
    build = options.build.resolve()
    subprocess.run(["cmake", "--build", str(build), "--target", "odr-tidy-checks"], check=True,
                   stdout=sys.stderr)
    if not GOOGLETEST.is_dir():
        sys.exit(f"{GOOGLETEST} is missing; on Debian, install googletest")
    clang = clang_of(build)
    tidy = str(clang.with_name("clang-tidy"))
    commands = {"without": [tidy, TRIVIAL],
                "with": [tidy, f"{TRIVIAL},odr-*", f"-load={build}/lib/libodr-tidy-checks.so"]}

    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        project = configure(shutil.copytree(GOOGLETEST, scratch / "googletest"), scratch / "build",
                            str(clang), "-Dgtest_build_tests=ON", "-Dgmock_build_tests=ON")
        if options.sample:
            project = sample(project, options.sample, scratch / "sample")
        entries = commands_of(project)
        spent = dict.fromkeys(commands, 0.0)
        for number, source in enumerate(dict.fromkeys(entry["file"] for entry in entries)):
            # They take turns to go first.
            for name in sorted(commands, reverse=bool(number % 2)):
                cost = measure([*commands[name], "-p", project, source])
                spent[name] += cost.cpu
                print(f"{cost.stdout}{Path(source).name}, {name}: {cost.cpu:.2f} s",
                      file=sys.stderr, flush=True)

    print(f"googletest with its tests, {len(entries)} commands, from a cold cache")
    show("clang-tidy with the module / without",
         f"{spent['with']:.1f} s / {spent['without']:.1f} s", spent["with"] / spent["without"],
         "at most 1.10")


if __name__ == "__main__":
    main()
