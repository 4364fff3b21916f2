"""Runs actionlint over this repository's workflows and the one in the manual."""

import re
import shutil
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "support"))
from workspace import Workspace, built  # noqa: E402

REPOSITORY = Path(__file__).resolve().parents[2]


class Workflows(Workspace):
    def actionlint(self):
        folder = built("test/actionlint")
        found = shutil.which("actionlint") or shutil.which("actionlint", path=folder / "bin")
        if found:
            return found
        if not shutil.which("micromamba"):
            self.skipTest("neither actionlint nor micromamba is installed")
        self.call("micromamba", "create", "-y", "-p", folder, "--override-channels",
                  "-c", "conda-forge", "actionlint")
        return folder / "bin/actionlint"

    def test_workflows(self):
        manual = (REPOSITORY / "docs/ci.md").read_text()
        [recipe] = re.findall(r"^```yaml\n(name: .*?)^```", manual, re.M | re.S)
        [ours] = REPOSITORY.glob(".github/workflows/*.yml")
        self.write({"recipe.yml": recipe, "faulty.yml": recipe.replace("github.sha", "github.sh")})
        self.call(self.actionlint(), ours, "recipe.yml")
        self.call(self.actionlint(), "faulty.yml", status=1)


if __name__ == "__main__":
    unittest.main(verbosity=2)
