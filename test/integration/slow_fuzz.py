"""Fuzzes the decoder and the analysis with libFuzzer, starting from the summaries of real programs.

ODR_TIDY_FUZZ_RUNS sets the number of inputs for each.
"""

import os
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "support"))
from cases import LIT, Case  # noqa: E402
from side_build import SideBuild  # noqa: E402
from workspace import built, llvm_tool  # noqa: E402

MAX_INPUT_BYTES = 4096


def payloads(cache):
    """The decompressed summaries inside the files of a cache."""
    for path in sorted(cache.rglob("*")):
        data = path.read_bytes() if path.is_file() else b""
        start = data.find(b"ODRS")
        if start >= 0:
            size, = struct.unpack_from("<I", data, start + 12)
            yield subprocess.run(["zstd", "-dc"], input=data[start + 28:start + 28 + size],
                                 check=True, capture_output=True).stdout


def with_length(payload):
    """The payload after its length, in two bytes of LEB128."""
    return bytes([len(payload) & 0x7f | 0x80, len(payload) >> 7]) + payload


class Fuzz(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        compiler = llvm_tool("clang++")
        cls.side = SideBuild(
            "fuzz", f"-DCMAKE_CXX_COMPILER={compiler}", "-DCMAKE_CXX_FLAGS_RELEASE=-O1",
            f"-DLLVM_DIR={Path(compiler).parents[1]}/lib/cmake/llvm",
            "-DCMAKE_CXX_FLAGS=-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize=vptr "
            "-fno-sanitize-recover=all")
        cls.programs = []
        with tempfile.TemporaryDirectory() as folder:
            for path in sorted(LIT.glob("*/hazards/*.cpp")):
                build = Case(path).unpack(Path(folder) / path.stem, compiler)
                # Writing a baseline tries no fixes, so the cache has one summary for each unit.
                subprocess.run([built("bin/odr-tidy"), "-p", build, "--write-baseline",
                                build / "baseline"], capture_output=True)
                program = list(payloads(build / "odr-tidy-cache"))
                if sum(len(payload) + 2 for payload in program) <= MAX_INPUT_BYTES:
                    cls.programs.append(program)

    def fuzz(self, name, inputs, default_runs):
        self.assertGreater(len(inputs), 50)
        self.side.make(name)
        runs = os.environ.get("ODR_TIDY_FUZZ_RUNS", default_runs)
        with tempfile.TemporaryDirectory() as corpus:
            for number, data in enumerate(inputs):
                Path(corpus, str(number)).write_bytes(data)
            done = subprocess.run(
                [self.side.folder / "bin" / name, "-seed=1", f"-runs={runs}", "-timeout=20",
                 f"-max_len={MAX_INPUT_BYTES}", f"-artifact_prefix={self.side.folder}/", corpus],
                capture_output=True, text=True, errors="replace",
                env={**os.environ, "ASAN_OPTIONS": "allow_user_poisoning=0"})
        self.assertEqual(done.returncode, 0, done.stderr[-6000:])
        self.assertIn(f"Done {runs} runs", done.stderr)

    def test_the_decoder_survives(self):
        self.fuzz("DecoderFuzzer", sum(self.programs, []), 100000)

    def test_the_analysis_survives(self):
        self.fuzz("AnalysisFuzzer",
                  [b"".join(map(with_length, program)) for program in self.programs], 10000)


if __name__ == "__main__":
    unittest.main()
