"""Runs the six programs of the Habr example and checks what each really does."""

import difflib
import unittest

from toolchain import CMAKE, RUNTIME, ScratchTest, attempt, configure, run

EXAMPLE = RUNTIME / "examples" / "habr-crash"


class HabrCrash(ScratchTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        configure(EXAMPLE, cls.scratch)
        run(CMAKE, "--build", cls.scratch, "-j", "2")

    def play(self, program):
        return attempt(self.scratch / program)

    def assert_overflows_in_constructor(self, program):
        result = self.play(program)
        self.assertNotEqual(result.returncode, 0)
        self.assertIn("AddressSanitizer: heap-buffer-overflow", result.stderr)
        self.assertRegex(result.stderr, r"WRITE of size 8 .*\n +#0 \S+ in Camera::Camera\(\)")

    def assert_prints(self, program, expected):
        result = self.play(program)
        self.assertEqual((result.returncode, result.stdout, result.stderr), (0, expected, ""))

    def test_missing_include_broken(self):
        self.assert_overflows_in_constructor("missing-include-broken")

    def test_missing_include_fixed(self):
        self.assert_prints("missing-include-fixed", "the camera follows actor 7 at zoom 1.5\n")

    def test_forward_declaration_broken(self):
        self.assert_overflows_in_constructor("forward-declaration-broken")

    def test_forward_declaration_fixed(self):
        self.assert_prints("forward-declaration-fixed", "the camera follows actor 7 at zoom 1.5\n")

    def test_forgotten_header_broken_silently_drops_the_reference(self):
        self.assert_prints("forgotten-header-broken", "zoom = 1.5\n")

    def test_forgotten_header_fixed(self):
        self.assert_prints("forgotten-header-fixed", "zoom = 1.5\ntarget = actor 7\n")

    def test_each_fix_is_one_include(self):
        for form, expected in {
            "missing-include": ['Camera.h: + #include "ActorRef.h"'],
            "forward-declaration": ["Camera.h: - class Player;", 'Camera.h: + #include "Player.h"'],
            "forgotten-header": ['SaveGame.cpp: + #include "ActorRef.h"'],
        }.items():
            edits = [
                f"{fixed.name}: {line}"
                for fixed in sorted((EXAMPLE / form / "fixed").iterdir())
                for line in difflib.ndiff(
                    (EXAMPLE / form / "broken" / fixed.name).read_text().splitlines(),
                    fixed.read_text().splitlines(),
                )
                if line[0] in "+-"
            ]
            self.assertCountEqual(edits, expected)

    def test_habr_programs_restricts_the_database(self):
        build = self.scratch / "one"
        configure(EXAMPLE, build, "-DHABR_PROGRAMS=missing-include-fixed")
        database = (build / "compile_commands.json").read_text()
        self.assertEqual(database.count('"file"'), 2)
        self.assertNotIn("/broken/", database)


if __name__ == "__main__":
    unittest.main()
