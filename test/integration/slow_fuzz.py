"""Fuzzes the summary reader with libFuzzer, starting from the summaries of real programs.

ODR_TIDY_FUZZ_RUNS sets the number of inputs.
"""

import os
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "test" / "support"))
from cases import acceptance_cases  # noqa: E402

BUILD = Path(os.environ["ODR_TIDY_BUILD"])
LLVM = Path(os.environ["ODR_TIDY_LLVM_BIN"])


def payloads(cache):
    """The decompressed summaries inside the files of a cache."""
    for path in sorted(cache.rglob("*")):
        data = path.read_bytes() if path.is_file() else b""
        start = data.find(b"ODRS")
        if start >= 0:
            size, = struct.unpack_from("<I", data, start + 12)
            yield subprocess.run(["zstd", "-dc"], input=data[start + 28:start + 28 + size],
                                 check=True, capture_output=True).stdout


class Fuzz(unittest.TestCase):
    def test_the_reader_survives(self):
        with tempfile.TemporaryDirectory() as folder:
            work = Path(folder)
            corpus = work / "corpus"
            corpus.mkdir()
            for case in acceptance_cases()[::3]:
                build = case.unpack(work / case.path.stem, str(LLVM / "clang++"))
                subprocess.run([BUILD / "bin/odr-tidy", "-p", build], capture_output=True)
                for number, payload in enumerate(payloads(build / "odr-tidy-cache")):
                    (corpus / f"{case.path.stem}-{number}").write_bytes(payload)
            self.assertGreater(len(list(corpus.iterdir())), 10)

            subprocess.run(
                [LLVM / "clang++", "-std=c++17", "-O1", "-fsanitize=fuzzer,address,undefined",
                 "-fno-sanitize-recover=all", "-I", ROOT / "checker", "-isystem",
                 LLVM / "../include", ROOT / "test/fuzz/SummaryFuzzer.cpp",
                 *(ROOT / "checker/summary").glob("*.cpp"), "-L", LLVM / "../lib", "-lLLVM",
                 f"-Wl,-rpath,{LLVM}/../lib", "-o", work / "fuzzer"], check=True)
            runs = os.environ.get("ODR_TIDY_FUZZ_RUNS", "100000")
            done = subprocess.run(
                [work / "fuzzer", "-seed=1", f"-runs={runs}", "-max_len=4096",
                 f"-artifact_prefix={BUILD}/", corpus], capture_output=True, text=True)
            self.assertEqual(done.returncode, 0, done.stderr[-3000:])
            self.assertIn(f"Done {runs} runs", done.stderr)


if __name__ == "__main__":
    unittest.main()
