"""Runs the compiler and CMake for the tests. CTest names them in the environment."""

import os
import pathlib
import subprocess

RUNTIME = pathlib.Path(__file__).resolve().parents[1]
CXX = os.environ.get("CXX", "c++")
CMAKE = os.environ.get("CMAKE", "cmake")
FLAGS = ["-std=c++17", "-Wall", "-Wextra", "-Werror", f"-I{RUNTIME / 'include'}"]


def run(*command: object) -> str:
    """Returns the output of a command that must succeed."""
    words = [str(word) for word in command]
    result = subprocess.run(words, capture_output=True, text=True)
    if result.returncode != 0:
        raise AssertionError(f"{' '.join(words)} failed:\n{result.stdout}{result.stderr}")
    return result.stdout


def configure(source: pathlib.Path, build: pathlib.Path, *options: str) -> None:
    run(CMAKE, "-S", source, "-B", build, *options)
