"""The SARIF report before Microsoft's validator, and the HTML report in Chromium."""

import html
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from test_reports import LIT, ODD_NAME, ReportTest

VALIDATOR = "@microsoft/sarif-multitool@5.7.0"

# The report forbids scripts of its own, so a page around it does the looking.
INSPECTOR = """<!DOCTYPE html><meta charset=utf-8>
<iframe src=report.html width=1200 height=3000></iframe><pre id=seen></pre>
<script>onload = () => {
  const page = frames[0].document, all = (root, what) => [...root.querySelectorAll(what)];
  const holder = all(page, "figure").find(f => f.firstChild.textContent == "Scene");
  const box = cell => {
    const {left, top, width} = cell.getBoundingClientRect();
    return {left, top, width, text: cell.textContent, classes: [...cell.classList]};
  };
  seen.textContent = JSON.stringify({
    title: page.title,
    text: page.body.textContent,
    active: all(page, "script, img, link, iframe, [src], [onerror], a:not([href^='#'])").length,
    sideways: page.documentElement.scrollWidth > page.documentElement.clientWidth,
    ruler: all(holder, ".ruler th").map(box),
    cells: all(holder, "td").map(box),
    chains: all(page, ".chain").map(chain => all(chain, "li").map(box)),
  });
}</script>
"""


class Validator(ReportTest):
    def test_sarif_is_valid(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        subprocess.run(["npm", "install", "--prefix", folder, "--no-audit", "--no-fund", VALIDATOR],
                       check=True, stdout=subprocess.DEVNULL)
        projects = {"odd": (self.odd_project(), 1)}
        for name in ("hazards/argument-incomplete-in-one-file", "hazards/define-adds-a-member",
                     "hazards/static-library-keeps-specialization-private",
                     "hazards/late-partial-through-include-order",
                     "clean/specialization-seen-everywhere"):
            projects[Path(name).name] = (self.project(LIT / f"cases/{name}.cpp"),
                                         int(name.startswith("hazards")))
        for name, (root, status) in projects.items():
            (folder / f"{name}.sarif").write_text(self.write(root, "sarif", status=status))
        # The validator exits with 0 whatever it finds, so prove that it looks.
        damaged = json.loads((folder / "odd.sarif").read_text())
        damaged["runs"][0]["results"][0]["ruleIndex"] = 99
        (folder / "damaged.sarif").write_text(json.dumps(damaged))

        # The package's launcher would hand the semicolon to a shell.
        program = subprocess.check_output(["node", "-p", "require('@microsoft/sarif-multitool')"],
                                          cwd=folder, text=True).strip()
        os.chmod(program, 0o755)
        subprocess.run([program, "validate", *folder.glob("*.sarif"),
                        "--rule-kind", "Sarif;Ghas", "-o", "verdict.json"],
                       cwd=folder, check=True, stdout=subprocess.DEVNULL,
                       env={**os.environ, "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"})
        verdict = json.loads((folder / "verdict.json").read_text())["runs"][0]
        errors = [r for r in verdict["results"] if r.get("level") == "error"]
        self.assertEqual(
            {Path(r["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]).name
             for r in errors}, {"damaged.sarif"}, errors)


class Browser(ReportTest):
    def inspect(self, root):
        (root / "report.html").write_text(self.write(root, "html"))
        (root / "inspector.html").write_text(INSPECTOR)
        browser = shutil.which("chromium") or shutil.which("chromium-browser")
        self.assertTrue(browser, "chromium is not on PATH")
        dom = subprocess.run(
            [browser, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
             "--disable-background-networking", "--disable-component-update", "--disable-sync",
             *(["--no-sandbox"] if os.geteuid() == 0 else []), "--allow-file-access-from-files",
             f"--user-data-dir={root / 'profile'}", "--dump-dom",
             (root / "inspector.html").as_uri()],
            check=True, capture_output=True, text=True, timeout=300).stdout
        return json.loads(html.unescape(re.search('<pre id="seen">(.*?)</pre>', dom, re.S)[1]))

    def test_layouts_stand_side_by_side_with_the_overflow_marked(self):
        page = self.inspect(self.project())
        self.assertEqual(page["title"], "odr-tidy: 1 cause, 1 finding")
        self.assertFalse(page["sideways"])
        overflow, = (c for c in page["cells"] if "overflow" in c["classes"])
        early, late = (c for c in page["cells"] if "moved" in c["classes"])
        self.assertTrue(all("frame" in c["text"] for c in (overflow, early, late)))
        self.assertEqual((overflow["left"], overflow["top"]), (early["left"], late["top"]))
        self.assertLess(early["top"], late["top"])
        self.assertLess(overflow["left"] + overflow["width"], late["left"])
        self.assertAlmostEqual(overflow["width"], 8 * page["ruler"][1]["width"], delta=4)

        missed, reached = page["chains"]
        self.assertIn('#include "scene.h"', missed[0]["text"])
        self.assertEqual(missed[-1]["classes"], ["missed"])
        self.assertIn('#include "counted_ref.h"', reached[0]["text"])
        self.assertEqual(reached[-1]["classes"], ["reached"])

    def test_markup_in_a_file_name_a_source_line_and_an_error_stays_text(self):
        page = self.inspect(self.odd_project())
        self.assertEqual(page["active"], 0)
        self.assertIn("incomplete", page["title"])
        for text in (ODD_NAME, "</pre><script>alert(2)</script>", "<script>alert(4)</script>"):
            self.assertIn(text, page["text"])


if __name__ == "__main__":
    unittest.main()
