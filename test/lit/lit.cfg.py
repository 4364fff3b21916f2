"""Configures lit. CONTRIBUTING.md describes the substitutions."""

import os
import sys

import lit.formats

config = globals()["config"]
here = os.path.dirname(__file__)

config.name = "odr-tidy"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".cpp", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = here
config.available_features.add(f"llvm-{config.llvm_major}")
config.environment["PATH"] = os.pathsep.join(
    [os.path.join(config.build_dir, "bin"), config.llvm_bin, os.environ["PATH"]])

library = os.path.join(config.build_dir, "lib", "libodr-tidy-{}.so").format
python = f"{sys.executable} -B"
config.substitutions += [
    ("%unpack", f"{python} {here}/../support/cases.py %s %t && cd %t"),
    ("%exits", f"{here}/../support/exits"),
    ("%module", library("checks")),
    ("%plugin", library("plugin")),
    ("%python", python),
]
