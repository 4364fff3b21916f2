"""Runs the lit suite on a build with asserts, AddressSanitizer and UndefinedBehaviorSanitizer."""

import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "support"))
from side_build import SideBuild  # noqa: E402
from workspace import Workspace, llvm_tool  # noqa: E402

# LLVM's libraries are not instrumented, and do not undo the poisoning that its headers would do
# in our code. Clang leaks on purpose.
ASAN_OPTIONS = "allow_user_poisoning=0:detect_container_overflow=0:detect_leaks=0"


class Sanitizers(Workspace):
    def test_lit_raises_no_report(self):
        compiler = llvm_tool("clang++")
        runtime = Path(self.call(compiler, "-print-runtime-dir").stdout.strip())
        [asan] = runtime.parent.glob(f"*/libclang_rt.asan-{self.machine()}.so")
        side = SideBuild(
            "sanitizers", f"-DCMAKE_CXX_COMPILER={compiler}",
            f"-DLLVM_DIR={Path(compiler).parents[1]}/lib/cmake/llvm",
            "-DCMAKE_CXX_FLAGS=-fsanitize=address,undefined -fno-sanitize=vptr,function "
            "-fno-sanitize-recover=all -shared-libsan",
            *(f"-DCMAKE_{kind}_LINKER_FLAGS=-fuse-ld=lld -Wl,-rpath,{asan.parent}"
              for kind in ("EXE", "MODULE")))

        # The hosts of the module and the plugin must start with the runtime. lit finds these
        # stand-ins first.
        (side.folder / "bin").mkdir(exist_ok=True)
        for host in ("clang", "clang++", "clang-tidy"):
            script = side.folder / "bin" / host
            script.write_text(f'#!/bin/sh\nLD_PRELOAD={asan} exec {llvm_tool(host)} "$@"\n')
            script.chmod(0o755)

        # A worker has no standard error, and one that crashes may be retried in silence.
        log = f"log_path={self.root}/report"
        try:
            output = side.make("check-odr-tidy", {"ASAN_OPTIONS": f"{ASAN_OPTIONS}:{log}",
                                                  "UBSAN_OPTIONS": log})
        finally:
            self.assertEqual([path.read_text() for path in self.root.glob("report.*")], [])
        self.assertRegex(output, r"Passed\s*: \d+")

    def machine(self):
        return self.call("uname", "-m").stdout.strip()


if __name__ == "__main__":
    unittest.main()
