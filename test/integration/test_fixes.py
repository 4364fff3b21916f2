"""--fix and --export-fixes, judged by building and running what they leave."""

import json
import shutil
import subprocess
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "test/support"))
from cases import LIT, Case  # noqa: E402
from workspace import built, llvm_tool  # noqa: E402

TOOL = built("bin/odr-tidy")
CLANG = llvm_tool("clang++")
HOLDER = LIT / "cases/hazards/ref-member-changes-holder-size.cpp"
# One of each kind that must be fixed, and not merely explained.
FIXABLE = ("ref-member-changes-holder-size", "base-class-from-explicit-specialization",
           "detected-overload-seen-by-one-file", "gate-trait-remembers-incomplete-type",
           "latent-enable-if-partial-never-meets-the-type", "shared-library-sees-the-partial",
           "two-specializations-missed-in-opposite-directions")


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True)


def check(root, *flags):
    return run(TOOL, "-p", "build", *flags, cwd=root)


def report(root, *flags):
    return json.loads(check(root, "--format=json", *flags).stdout)


def sources(root):
    return {path.relative_to(root): path.read_bytes() for path in root.rglob("*")
            if path.is_file() and "build" not in path.relative_to(root).parts}


def identities(findings):
    return sorted((f["check"], f["subject"]) for f in findings)


class Fixes(unittest.TestCase):
    def folder(self):
        return Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()

    def unpack(self, path):
        root = self.folder()
        Case(path).unpack(root, CLANG)
        return root

    def fix_or_explain(self, root):
        before = sources(root)
        findings = report(root, "--fix")["findings"]
        self.assertTrue(findings)
        left = [f for f in findings if not f["edits"]]
        for finding in left:
            self.assertRegex(finding["advice"][0]["message"], "^no fix: .")
        fixed = sources(root)
        self.assertEqual(fixed == before, left == findings)

        again = report(root, "--fix", "--no-cache")
        self.assertEqual([u for u in again["units"] if u["problem"]], [])
        self.assertEqual(identities(again["findings"]), identities(left))
        self.assertEqual(sources(root), fixed)
        return not left

    def test_every_hazard_is_fixed_or_left_alone_with_a_reason(self):
        with ThreadPoolExecutor(2) as pool:
            jobs = {path.stem: pool.submit(lambda p: self.fix_or_explain(self.unpack(p)), path)
                    for path in sorted((LIT / "cases/hazards").glob("*.cpp"))}
        for name, job in jobs.items():
            with self.subTest(name):
                job.result()
        self.assertEqual([name for name in FIXABLE if not jobs[name].result()], [])

    def test_fixed_programs_link_and_behave(self):
        for name in ("function-specialization-only-in-source",
                     "static-member-specialization-only-in-source",
                     "late-partial-through-include-order", "argument-incomplete-in-one-file"):
            with self.subTest(name):
                root = self.unpack(LIT / f"cases/hazards/{name}.cpp")
                check(root, "--fix")
                compiled = run(CLANG, "-O2", "-Werror", *root.glob("*.cpp"), cwd=root)
                self.assertEqual(compiled.stderr, "")
                self.assertEqual(run("./a.out", cwd=root).returncode, 0)

    def test_habr_crash_runs_clean_under_address_sanitizer(self):
        root = self.folder() / "habr"
        shutil.copytree(ROOT / "ref-runtime/examples/habr-crash", root)
        programs = ["missing-include-broken", "forward-declaration-broken"]
        subprocess.run(["cmake", "-B", "build", "-G", "Ninja",
                        f"-DCMAKE_CXX_COMPILER={CLANG}",
                        f"-DREFS_INCLUDE_DIR={ROOT / 'ref-runtime/include'}",
                        f"-DHABR_PROGRAMS={';'.join(programs)}"],
                       cwd=root, check=True, stdout=subprocess.DEVNULL)
        findings = report(root, "--fix")["findings"]
        self.assertEqual(
            sorted(e["description"] for f in findings for e in f["edits"]),
            ['include "ActorRef.h" here', 'include "Player.h" here',
             "remove this forward declaration"])
        self.assertEqual(check(root).returncode, 0)
        self.assertEqual(run("ninja", "-C", "build", cwd=root).returncode, 0)
        for program in programs:
            result = run(root / "build" / program, cwd=root)
            self.assertEqual((result.returncode, result.stderr), (0, ""))
            self.assertIn("follows actor 7 at zoom 1.5", result.stdout)

    def test_exported_fixes_equal_applied_ones(self):
        for path in (HOLDER, LIT / "fix/several-fixes-in-one-file.cpp"):
            with self.subTest(path.stem):
                applied, exported = self.unpack(path), self.unpack(path)
                for header in (*applied.glob("*.h"), *exported.glob("*.h")):
                    header.write_bytes(header.read_bytes().replace(b"\n", b"\r\n"))
                before = sources(exported)
                check(applied, "--fix")
                (exported / "build/fixes").mkdir()
                result = check(exported, "--export-fixes", "build/fixes/odr.yaml")
                self.assertEqual((result.returncode, sources(exported)), (1, before))
                result = run(llvm_tool("clang-apply-replacements"), "build/fixes", cwd=exported)
                self.assertEqual((result.returncode, result.stderr), (0, ""))
                self.assertEqual(sources(exported), sources(applied))
                self.assertEqual(check(exported).returncode, 0)

    def test_only_reported_findings_are_tried_and_only_once(self):
        root = self.unpack(HOLDER)

        def entries_after(*flags):
            """A parse stores its result, in a new file."""
            check(root, *flags)
            return {(path, path.stat().st_ino) for path in (root / "build").rglob("*")
                    if path.is_file() and path.stat().st_size}

        scanned = entries_after("--write-baseline", "known.txt")
        self.assertEqual(entries_after("--baseline", "known.txt"), scanned)
        tried = entries_after()
        self.assertGreater(tried, scanned)
        self.assertEqual(entries_after(), tried)
        self.assertTrue(report(root)["findings"][0]["edits"])

    def test_encoding_permissions_and_links_are_kept(self):
        root = self.unpack(HOLDER)
        link, real = root / "scene.h", root / "real_scene.h"
        text = b"\xef\xbb\xbf// caf\xe9\r\n" + link.read_bytes().replace(b"\n", b"\r\n").rstrip()
        real.write_bytes(text)
        real.chmod(0o640)
        link.unlink()
        link.symlink_to(real.name)
        check(root, "--fix")
        self.assertEqual(real.read_bytes(),
                         text.replace(b'"ref.h"\r\n', b'"ref.h"\r\n#include "counted_ref.h"\r\n'))
        self.assertEqual(real.stat().st_mode & 0o777, 0o640)
        self.assertTrue(link.is_symlink())

    def test_read_only_file_stops_every_edit(self):
        root = self.unpack(HOLDER)
        (root / "scene.h").chmod(0o444)
        before = sources(root)
        result = check(root, "--fix")
        self.assertEqual(result.returncode, 2)
        self.assertRegex(result.stderr, "nothing was fixed.*scene.h.*read-only")
        self.assertEqual(sources(root), before)


if __name__ == "__main__":
    unittest.main()
