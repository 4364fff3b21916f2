"""The linter of includes finds each kind of use that the table does not allow."""

import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "test" / "support"))
from workspace import Workspace  # noqa: E402


class Layers(Workspace):
    def faults(self, table, line, status):
        self.write({"layers.txt": table, "low/inner/A.cpp": f"{line}\n"})
        linter = ROOT / "scripts/check_layers.py"
        return self.call(sys.executable, linter, ".", status=status).stderr

    def test_refuses_what_is_not_listed(self):
        for line, needed in [('#include "high/B.h"', "high"), ("#include <unistd.h>", "posix"),
                             ('read("/proc/meminfo");', "posix"),
                             ('#include "clang/AST/Decl.h"', "clang")]:
            self.assertEqual(self.faults("low:\nhigh: low\n", line, status=1),
                             f"low/inner/A.cpp:1: layers.txt does not let 'low' use '{needed}'\n")

    def test_accepts_what_is_listed(self):
        lines = '#include "low/A.h"\n#include "llvm/ADT/Twine.h"\n#include <map>\n#include <poll.h>'
        self.assertEqual(self.faults("low: posix\n", lines, status=0), "")

    def test_refuses_a_cycle(self):
        self.assertIn("must then come first", self.faults("low: high\nhigh: low\n", "", status=1))


if __name__ == "__main__":
    unittest.main()
