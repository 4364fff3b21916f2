"""Runs odr-tidy on this project's own build: the checker, the runtime, the engine and the tests."""

import os
import subprocess
import unittest
from pathlib import Path

BUILD = Path(os.environ["ODR_TIDY_BUILD"])


class SelfCheck(unittest.TestCase):
    def test_every_unit_is_analysed_and_clean(self):
        done = subprocess.run([BUILD / "bin/odr-tidy", "-p", BUILD], capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertIn("no findings", done.stderr)


if __name__ == "__main__":
    unittest.main()
