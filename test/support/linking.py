"""A scratch project for tests that build with the plugin and check what was linked."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

from workspace import Word, Workspace, built, llvm_tool

CLANG = llvm_tool("clang++")
PLUGIN = built("lib/libodr-tidy-plugin.so")
RUNTIME = Path(__file__).resolve().parents[2] / "ref-runtime"


class Linking(Workspace):
    HABR_FOLDER = "habr/missing-include/broken"
    HABR_FLAGS = ("-std=c++17", "-Ihabr", "-Iinclude")

    def compile(self, *sources: str, flags: tuple[Word, ...] = ()) -> list[str]:
        """Compiles each source with the plugin, and returns the objects."""
        objects = [f"build/{Path(source).stem}.o" for source in sources]
        for source, output in zip(sources, objects):
            self.call(CLANG, f"-fplugin={PLUGIN}", "-fPIC", *flags, "-c", source, "-o", output)
        return objects

    def link(self, output: str, *arguments: Word) -> str:
        (self.root / output).parent.mkdir(parents=True, exist_ok=True)
        self.call(CLANG, *arguments, "-o", output)
        return output

    def linked(self, *arguments: Word, status: int = 0) -> "subprocess.CompletedProcess[str]":
        return self.call(self.tool, "--linked", *arguments, status=status)

    def linked_report(self, *arguments: Word, status: int = 0) -> Any:
        return json.loads(self.linked("--format=json", *arguments, status=status).stdout)

    def copy_habr(self, folder: Path) -> Path:
        shutil.copytree(RUNTIME / "examples/habr-crash", folder / "habr")
        shutil.copytree(RUNTIME / "include", folder / "include")
        return folder

    def finds_habr_crash(self) -> None:
        """Links the objects of HABR_FOLDER, and expects the report that -p gives."""
        program = self.link("game", "main.o", "Camera.o")
        self.record(*(self.entry(f"{self.HABR_FOLDER}/{source}", *self.HABR_FLAGS, compiler=CLANG)
                      for source in ("main.cpp", "Camera.cpp")))
        [expected] = self.report(status=1)["findings"]
        [found] = self.linked_report(program, status=1)["findings"]
        self.assertEqual(found["check"], "odr-missing-specialization")
        for key in expected.keys() - {"programs", "edits", "advice"}:
            self.assertEqual(found[key], expected[key])
