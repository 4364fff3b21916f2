"""An XFAIL test of the lit suite passes for a wrong answer, and for nothing else."""

import re
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "support"))
from workspace import Workspace, built, llvm_tool  # noqa: E402

COMMANDS = {
    "wrong-status": ("%exits 1 true", "XFAIL"),
    "wrong-output": ("%exits 1 false | grep warning", "XFAIL"),
    "signal": ("%exits 1 sh -c 'kill -SEGV $$'", "UNRESOLVED"),
    "worker-crashed": ("%exits 1 sh -c 'exit 3'", "UNRESOLVED"),
    "never-ran": ("false && %exits 1 true", "UNRESOLVED"),
}


class ExpectedFailures(Workspace):
    def test_only_a_wrong_answer_is_expected(self):
        self.write({f"{name}.test": f"XFAIL: *\nRUN: {command}\n"
                    for name, (command, _) in COMMANDS.items()})
        site = str(built("test/lit/lit.site.cfg.py"))
        self.write({"lit.cfg.py": f"lit_config.load_config(config, {site!r})\n"
                                  "config.test_source_root = config.test_exec_root = "
                                  f"{str(self.root)!r}\n"})
        output = self.call(sys.executable, "-B", llvm_tool("lit"), ".", status=1).stdout
        lines = re.findall(r"^(\w+): .* :: (.*)\.test", output, re.M)
        results = {name: code for code, name in lines}
        self.assertEqual(results, {name: code for name, (_, code) in COMMANDS.items()})


if __name__ == "__main__":
    unittest.main()
