"""Holds the checker's verdict on each form of the Habr crash against what the program does."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

EXAMPLE = Path(__file__).resolve().parents[2] / "ref-runtime/examples/habr-crash"
TOOL = Path(os.environ["ODR_TIDY_BUILD"]) / "bin/odr-tidy"
COMPILER = Path(os.environ["ODR_TIDY_LLVM_BIN"]) / "clang++"


class HabrCrash(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.build = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        subprocess.run(["cmake", "-S", EXAMPLE, "-B", cls.build, "-G", "Ninja",
                        f"-DCMAKE_CXX_COMPILER={COMPILER}"], check=True, capture_output=True)
        subprocess.run(["cmake", "--build", cls.build], check=True, capture_output=True)

    def run_program(self, name):
        return subprocess.run([self.build / name], capture_output=True, text=True, cwd=self.build)

    def findings(self, name, status):
        done = subprocess.run([TOOL, "-p", self.build, "--program", name, "--format=json"],
                              capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return json.loads(done.stdout)["findings"]

    def check_overflow(self, form, check):
        finding, = self.findings(f"{form}-broken", 1)
        self.assertEqual((finding["check"], finding["subject"]), (check, "refs::Ref<Player>"))
        small, large = (next(layout["size"] for layout in view["layouts"]
                             if layout["type"] == "Camera") for view in finding["views"])
        report = self.run_program(f"{form}-broken").stderr
        self.assertIn("heap-buffer-overflow", report)
        # The write is the last field of the large layout, just past the small one.
        self.assertRegex(report, r"located 0 bytes (after|to the right of)")
        self.assertEqual(large - small, int(re.search(r"WRITE of size (\d+)", report)[1]))

    def test_missing_include(self):
        self.check_overflow("missing-include", "odr-missing-specialization")

    def test_forward_declaration(self):
        self.check_overflow("forward-declaration", "odr-unstable-specialization")

    def test_forgotten_header_loses_the_reference_without_a_crash(self):
        finding, = self.findings("forgotten-header-broken", 1)
        self.assertEqual(finding["check"], "odr-missing-specialization")
        self.assertIn("SaveGame.cpp", finding["message"])
        broken = self.run_program("forgotten-header-broken")
        self.assertEqual(broken.stderr, "")
        self.assertNotIn("actor 7", broken.stdout)
        self.assertIn("actor 7", self.run_program("forgotten-header-fixed").stdout)

    def test_the_fixed_forms_run_and_check_clean(self):
        for form in "missing-include", "forward-declaration", "forgotten-header":
            with self.subTest(form):
                self.assertEqual(self.findings(f"{form}-fixed", 0), [])
                self.assertEqual(self.run_program(f"{form}-fixed").returncode, 0)


if __name__ == "__main__":
    unittest.main()
