"""Parsing templates as clang-cl does changes no verdict on the lit cases."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "support"))
from cases import LIT, Case  # noqa: E402
from workspace import built, llvm_tool  # noqa: E402

DELAYED = "ExtraArgs: [-fdelayed-template-parsing, -fms-extensions]\n"
# The bodies of these templates differ, but nothing uses them, so Clang never parses them.
NEVER_PARSED = {"macro-changes-constants-and-members": {"Spec<T>::f", "Fr<T>::get"}}


def verdict(root):
    done = subprocess.run([built("bin/odr-tidy"), "--no-cache", "--format=json"], cwd=root,
                          capture_output=True, text=True)
    findings = json.loads(done.stdout)["findings"]
    return done.returncode, {(finding["check"], finding["subject"]) for finding in findings}


class DelayedTemplates(unittest.TestCase):
    maxDiff = None

    def test_every_case(self):
        paths = [*LIT.glob("cases/*/*.cpp"), *LIT.glob("checks/clean/*.cpp"),
                 *LIT.glob("checks/hazards/*.cpp")]
        self.assertGreater(len(paths), 200)
        for path in sorted(paths):
            with self.subTest(path.stem), tempfile.TemporaryDirectory() as folder:
                root = Path(folder)
                Case(path).unpack(root, llvm_tool("clang++"))
                status, usual = verdict(root)
                (root / ".odr-tidy").write_text(DELAYED)
                unparsed = NEVER_PARSED.get(path.stem, ())
                self.assertEqual(verdict(root),
                                 (status, {pair for pair in usual if pair[1] not in unparsed}))


if __name__ == "__main__":
    unittest.main()
