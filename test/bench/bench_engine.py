#!/usr/bin/env python3
"""Times a step of a scene with 10,000 trees against one with 1,000, as many being awake."""

import argparse
import json
import re
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

ROUNDS = 5
STEPS = 3000
STEP = 0.01
TARGET = 2
FORESTS = {1_000: (25, 40), 10_000: (100, 100)}


def write_scene(path: Path, rows: int, columns: int) -> None:
    """Forests of one seed and spacing have the same trees in the middle, where the camera is."""
    path.write_text(json.dumps({"format": "scene", "version": 1, "step": STEP, "actors": [
        {"components": [{"type": "wind", "velocity": [8, 0, 0], "gust": [4, 0, 0]},
                        {"type": "camera", "id": "eye"},
                        {"type": "forest", "camera": "eye", "rows": rows, "columns": columns}]}]}))


def play(demo: Path, scene: Path, steps: int) -> tuple[float, int]:
    """CPU seconds, and the number of trees awake."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run([str(demo), "--scene", str(scene), "--duration", str(steps * STEP)],
                            check=True, stdout=subprocess.PIPE, text=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime,
            int(re.findall(r"at most (\d+) awake", output)[0]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", required=True, type=Path, help="the top-level build folder")
    build = parser.parse_args().build.resolve()
    subprocess.run(["cmake", "--build", str(build), "--target", "flight-demo"], check=True,
                   stdout=sys.stderr)
    demo = build / "bin/flight-demo"

    best = dict.fromkeys(FORESTS, float("inf"))
    awake = {}
    with tempfile.TemporaryDirectory() as folder:
        scene = Path(folder, "forest.json")
        for _ in range(ROUNDS):
            for trees, grid in FORESTS.items():
                write_scene(scene, *grid)
                loading, _ = play(demo, scene, 0)
                total, awake[trees] = play(demo, scene, STEPS)
                best[trees] = min(best[trees], (total - loading) / STEPS)

    for trees in FORESTS:
        print(f"{trees:6,} trees, {awake[trees]} awake: {best[trees] * 1e6:.1f} us a step")
    if len(set(awake.values())) != 1:
        sys.exit("the forests do not have as many trees awake, so they cannot be compared")
    ratio = best[10_000] / best[1_000]
    print(f"a step: 10,000 trees / 1,000  {ratio:.2f}  target at most {TARGET}: "
          f"{'met' if ratio <= TARGET else 'MISSED'}")
    return 0 if ratio <= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
