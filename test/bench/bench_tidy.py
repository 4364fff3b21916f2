#!/usr/bin/env python3
"""Times clang-tidy with one trivial check over googletest, with and without the module."""

import argparse
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bench_googletest import GOOGLETEST, clang_of, commands_of, configure, sample
from costs import Cores, show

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
    commands = [[tidy, TRIVIAL],
                [tidy, f"{TRIVIAL},odr-*", f"-load={build}/lib/libodr-tidy-checks.so"]]
    cores = Cores()

    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        project = configure(shutil.copytree(GOOGLETEST, scratch / "googletest"), scratch / "build",
                            str(clang), "-Dgtest_build_tests=ON", "-Dgmock_build_tests=ON")
        if options.sample:
            project = sample(project, options.sample, scratch / "sample")
        entries = commands_of(project)

        def check_twice(source: str) -> tuple[float, float]:
            plain, loaded = cores.side_by_side([[*words, "-p", project, source]
                                                for words in commands])
            print(f"{loaded.stdout}{Path(source).name}: {plain.cpu:.2f} s, "
                  f"and {loaded.cpu:.2f} s with the module", file=sys.stderr, flush=True)
            return plain.cpu, loaded.cpu

        sources = dict.fromkeys(entry["file"] for entry in entries)
        with ThreadPoolExecutor(cores.count) as pool:
            before, after = map(sum, zip(*pool.map(check_twice, sources)))

    print(f"googletest with its tests, {len(entries)} commands, from a cold cache")
    show("clang-tidy with the module / without", f"{after:.1f} s / {before:.1f} s", after / before,
         "at most 1.10")


if __name__ == "__main__":
    main()
