"""Builds the checker against the oldest LLVM that it supports, and runs the lit suite there."""

import os
import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
OLDEST = 19


class OldestLLVM(unittest.TestCase):
    def test_builds_and_passes_lit(self):
        build = Path(os.environ["ODR_TIDY_BUILD"]) / f"llvm-{OLDEST}"
        # g++ builds it, which tries the second compiler in the same minutes.
        subprocess.run(
            ["cmake", "-S", ROOT, "-B", build, "-G", "Ninja", f"-DODR_TIDY_LLVM_VERSION={OLDEST}",
             "-DCMAKE_CXX_COMPILER=g++", "-DCMAKE_CXX_COMPILER_LAUNCHER=ccache",
             "-DCMAKE_CXX_FLAGS_RELEASE=-O0 -DNDEBUG", "-DODR_TIDY_WERROR=ON",
             "-DODR_TIDY_BUILD_RUNTIME=OFF"], check=True)
        done = subprocess.run(["cmake", "--build", build, "-j", str(os.cpu_count()), "--target",
                               "check-odr-tidy"], capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout[-20000:] + done.stderr)
        self.assertRegex(done.stdout, r"Passed\s*: \d+")


if __name__ == "__main__":
    unittest.main()
