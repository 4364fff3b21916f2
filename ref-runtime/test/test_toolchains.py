"""The runtime on its own: installed, sanitized, and with other compilers and linkers."""

import shutil
import sys
import unittest

from toolchain import CMAKE, CXX, INPUTS, RUNTIME, ScratchTest, attempt, configure, run

CLANG = next(filter(shutil.which, ["clang++-22", "clang++-19", "clang++"]), "clang++")
COMPILERS = ["g++", CLANG]
HALVES = INPUTS / "two-halves.cpp"


class Toolchains(ScratchTest):
    def build_project(self, name, compiler, flags, target, standard=17):
        build = self.scratch / name
        configure(
            RUNTIME, build, f"-DCMAKE_CXX_COMPILER={compiler}", "-DCMAKE_BUILD_TYPE=None",
            f"-DCMAKE_CXX_FLAGS=-Werror {flags}", "-DREFS_BUILD_ENGINE=OFF",
            f"-DCMAKE_CXX_STANDARD={standard}",
        )
        run(CMAKE, "--build", build, "-j", "2", "--target", target)
        return build

    def test_installed_package_without_exceptions_and_rtti(self):
        build = self.build_project("bare", CXX, "-fno-exceptions -fno-rtti", "refs-analyzer")
        prefix, consumer = self.scratch / "prefix", self.scratch / "consumer"
        run(CMAKE, "--install", build, "--prefix", prefix)
        shutil.rmtree(build)
        configure(INPUTS / "consumer", consumer, f"-DCMAKE_PREFIX_PATH={prefix}")
        run(CMAKE, "--build", consumer)
        self.assertIn("allocated 24", run(consumer / "hooks"))
        self.assertIn("1 leaked", attempt(consumer / "exit-report").stderr)
        self.assertTrue((prefix / "share" / "refs" / "refs_printers.py").exists())

    def test_core_with_the_other_compiler_as_cxx20(self):
        other = "g++" if "clang" in run(CXX, "--version") else CLANG
        build = self.build_project("other", other, "", "refs-core-tests", standard=20)
        run(build / "bin" / "refs-core-tests")
        script = RUNTIME / "test" / "test_compile_errors.py"
        run("env", f"CXX={other}", sys.executable, "-B", script)

    def test_analyzer_under_address_sanitizer(self):
        flags = "-fsanitize=address,undefined -fno-sanitize-recover=all"
        build = self.build_project("address", "g++", flags, "refs-analyzer-tests")
        run(CMAKE, "-E", "chdir", build, build / "bin" / "refs-analyzer-tests")
        leaky = self.build(
            "leaky", *flags.split(), "-DREFS_ANALYZER", INPUTS / "exit-report.cpp",
            build / "librefs-analyzer.a", compiler="g++",
        )
        self.assertIn("LeakSanitizer: detected memory leaks", attempt(leaky).stderr)

    def test_analyzer_under_thread_sanitizer(self):
        build = self.build_project("thread", CLANG, "-fsanitize=thread", "refs-analyzer-tests")
        run(build / "bin" / "refs-analyzer-tests", "--gtest_filter=*Threads*:*Container*")

    def test_guard_is_harmless_to_link_time_optimization(self):
        for compiler, lto in (("g++", "-flto"), (CLANG, "-flto"), (CLANG, "-flto=thin")):
            with self.subTest(compiler=compiler, lto=lto):
                main = self.build("main.o", "-O2", lto, "-c", "-DMAIN", HALVES, compiler=compiler)
                program = self.build("program", "-O2", lto, main, HALVES, compiler=compiler)
                self.assertEqual(run(program), "2\n")


if __name__ == "__main__":
    unittest.main()
