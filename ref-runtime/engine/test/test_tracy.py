"""Builds flight-demo with the real Tracy client, and checks what the client sends."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ISOLATE = ["unshare", "--map-root-user", "--net"]
SKIPPED = 77


def run(*command):
    result = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    if result.returncode != 0:
        raise AssertionError(f"{command[0]} failed:\n{result.stdout}{result.stderr}")
    return result.stdout


class Tracy(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        tracy, build, protocol = (Path(scratch.name, name) for name in ["tracy", "build", "p"])
        run("micromamba", "create", "--yes", "--prefix", tracy, "--override-channels",
            "--channel", "conda-forge", "tracy-profiler-client=0.13")
        run("cmake", "-G", "Ninja", "-S", HERE.parents[1], "-B", build, "-DCMAKE_BUILD_TYPE=None",
            "-DREFS_ENGINE_TRACY=ON", f"-DCMAKE_PREFIX_PATH={tracy}", "-DREFS_BUILD_TESTS=OFF",
            "-DREFS_BUILD_EXAMPLES=OFF", "-DCMAKE_CXX_FLAGS=-Werror")
        run("cmake", "--build", build, "--target", "flight-demo", "--parallel", os.cpu_count())
        run(os.environ.get("CXX", "c++"), "-std=c++17", "-isystem", tracy / "include/tracy",
            HERE / "TracyProtocol.cpp", "-o", protocol)
        cls.sent = json.loads(run(
            *ISOLATE, sys.executable, "-B", HERE / "tracy_capture.py",
            os.readlink("/proc/self/ns/net"), run(protocol),
            build / "bin/flight-demo", "--scenario", "forest", "--duration", 1, "--step", 0.01))

    def test_each_step_is_a_frame(self):
        self.assertEqual(self.sent["frames"], 100)

    def test_loading_and_each_system_have_zones(self):
        systems = ["Weather", "Pilots", "Forces", "Motion", "Cameras", "Trees"]
        curves = len(list((HERE.parent / "assets/curves").glob("*.json")))
        self.assertEqual(self.sent["zones"],
                         {"load scene": 1, "load asset": curves + 1} | dict.fromkeys(systems, 100))

    def test_each_mmake_is_an_allocation_that_is_freed(self):
        self.assertGreater(len(self.sent["allocated"]), 50)
        self.assertCountEqual(self.sent["allocated"], self.sent["freed"])


def reason_to_skip():
    for program in ["micromamba", "unshare"]:
        if not shutil.which(program):
            return f"{program} is not installed"
    if subprocess.run([*ISOLATE, "true"]).returncode != 0:
        return "this user cannot make a private network namespace"
    return None


if __name__ == "__main__":
    if reason := reason_to_skip():
        print(f"skipped the Tracy test: {reason}")
        sys.exit(SKIPPED)
    unittest.main()
