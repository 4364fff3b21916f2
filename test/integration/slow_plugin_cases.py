"""Every acceptance case, built with the plugin, gives the findings that -p gives."""

import json
import os
import sys
import unittest
from pathlib import Path
from unittest import mock

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "support"))
from cases import Case, acceptance_cases  # noqa: E402
from linking import CLANG, PLUGIN, Linking  # noqa: E402


def findings(report):
    """A link names its program and a bare database does not, and only -p can try out a fix."""
    names = [unit["name"] for unit in report["units"]]
    apart = "programs", "edits", "advice"
    return names, [{key: value for key, value in finding.items() if key not in apart}
                   for finding in report["findings"]]


class Cases(Linking):
    def build_case(self, case):
        self.build.rmdir()
        with mock.patch.dict(os.environ, CXXFLAGS=f"-fplugin={PLUGIN}"):
            case.unpack(self.root, CLANG)
        if "CMakeLists.txt" in case.files:
            self.call("ninja", "-C", self.build)
            return [path for path in self.build.iterdir()
                    if path.is_file() and os.access(path, os.X_OK)]
        return [self.link_all(case, "build/program", [
            self.compile(source, flags=tuple(case.flags(source)))[0] for source in case.sources])]

    def link_all(self, case, output, objects):
        target = [flag for flag in case.flags(case.sources[0]) if flag == "-m32"]
        # A case need not be a whole program.
        return self.link(output, *target, "-shared", "-Wl,--allow-multiple-definition", *objects)

    def compile_as_a_farm_does(self, case, source):
        output = f"build/remote-{Path(source).stem}.o"
        self.call("sh", "-c", 'clang=$1 plugin=$2 source=$3 output=$4; shift 4;'
                  '"$clang" "$@" -E -frewrite-includes "$source" | (cd / &&'
                  '"$clang" "$@" -fplugin="$plugin" -fPIC -xc++ -c - -o "$output")',
                  "sh", CLANG, PLUGIN, source, self.root / output, *case.flags(source))
        return output

    def agree(self, case: Case):
        binaries = self.build_case(case)
        status = int(bool(case.expected))
        names, expected = findings(self.report(status=status))
        self.assertEqual(case.mismatches(self.check(status=status).stdout), [])
        self.assertEqual(findings(self.linked_report("-p", self.build, *binaries, status=status)),
                         (names, expected))

        alone = json.loads(self.call("sh", "-c", '"$@"; test $? -le 1', "sh", self.tool,
                                     "--linked", "--format=json", *binaries).stdout)
        undecided = {pair["instantiation"] for pair in alone["undecided"]}
        self.assertEqual(findings(alone), (names, [
            f for f in expected if not (f["latent"] and f["subject"] in undecided)]))

        if "CMakeLists.txt" not in case.files:
            remote = self.link_all(case, "build/remote", [
                self.compile_as_a_farm_does(case, source) for source in case.sources])
            self.assertEqual(findings(self.linked_report("-p", self.build, remote, status=status)),
                             (names, expected))


for _case in acceptance_cases():
    setattr(Cases, "test_" + _case.path.stem.replace("-", "_"),
            lambda self, case=_case: self.agree(case))

if __name__ == "__main__":
    unittest.main()
