"""Configures lit. CONTRIBUTING.md describes the substitutions."""

import os
import sys

config = globals()["config"]
here = os.path.dirname(__file__)
sys.path.insert(0, os.path.join(here, "..", "support"))
from lit_format import StrictShTest  # noqa: E402

config.name = "odr-tidy"
config.test_format = StrictShTest(execute_external=True)
config.suffixes = [".cpp", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = here
config.available_features.add(f"llvm-{config.llvm_major}")
# conda-forge has FileCheck in libexec.
config.environment["PATH"] = os.pathsep.join(
    [os.path.join(config.build_dir, "bin"), config.llvm_bin,
     os.path.join(config.llvm_bin, "..", "libexec", "llvm"), os.environ["PATH"]])

library = os.path.join(config.build_dir, "lib", "libodr-tidy-{}.so").format
python = f"{sys.executable} -B"
config.substitutions += [
    ("%unpack", f"{python} {here}/../support/cases.py %s %t && cd %t"),
    ("%exits", f"{here}/../support/exits"),
    ("%facts", f"{here}/../support/facts"),
    ("%module", library("checks")),
    ("%plugin", library("plugin")),
    ("%python", python),
]
