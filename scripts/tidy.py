#!/usr/bin/env python3
"""Runs clang-tidy on every source of a finished build, tests included.

Files that are compiled as one are checked as one. What passed is not checked again until a file of ours in it,
its flags, the checks or clang-tidy itself has changed.
Usage: scripts/tidy.py BUILD_FOLDER [FILE...]
"""

import hashlib
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "footfall" / "tidy"
# Warnings are the compiler's job. The build's flags are GCC's, and Clang does not know them all.
TIDY = ["clang-tidy-22", "--quiet", "--extra-arg=-w"]


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def inputs_by_source(build: Path) -> dict[Path, list[Path]]:
    """What Ninja saw each compilation read from this repository or its build. The source comes first."""
    inputs = {}
    for block in output_of("ninja", "-C", build, "-t", "deps").split("\n\n"):
        names = [line.strip() for line in block.splitlines()[1:] if not line.strip().startswith("/usr/")]
        paths = [(build / name).resolve() for name in names]
        if paths:
            inputs[paths[0]] = paths
    return inputs


def fingerprint(version: str, command: str, inputs: list[Path]) -> str:
    """The same in every clone, wherever it lies."""
    digest = hashlib.sha256((version + command.replace(str(ROOT), "")).encode())
    for path in [ROOT / ".clang-tidy", *inputs]:
        digest.update(path.read_bytes().replace(bytes(ROOT), b""))
    return digest.hexdigest()


def check(build: Path, source: Path, stamp: Path) -> bool:
    result = subprocess.run([*TIDY, "-p", str(build), str(source)], capture_output=True, text=True)
    if result.returncode == 0:
        stamp.touch()
    else:
        print(result.stdout + result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    if len(sys.argv) < 2:
        print(__doc__, file=sys.stderr)
        return 2
    build = Path(sys.argv[1]).resolve()
    chosen = {Path(name).resolve() for name in sys.argv[2:]}
    version = output_of(TIDY[0], "--version").split("Host CPU")[0] + " ".join(TIDY)
    inputs = inputs_by_source(build)
    PASSED.mkdir(parents=True, exist_ok=True)

    stamps = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["file"]).resolve()
        if build / "generated" in source.parents:
            continue
        if source not in inputs:
            print(f"{source} has not been built; build everything first", file=sys.stderr)
            return 1
        if not chosen or chosen.intersection(inputs[source]):
            stamps[source] = PASSED / fingerprint(version, entry["command"], inputs[source])

    due = [source for source, stamp in reversed(stamps.items()) if not stamp.exists()]
    with ThreadPoolExecutor(int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", os.cpu_count() or 1))) as pool:
        faulty = list(pool.map(lambda source: check(build, source, stamps[source]), due)).count(False)
    print(f"clang-tidy: {len(due)} checked, {len(stamps) - len(due)} unchanged, {faulty} with findings")
    return 1 if faulty or not stamps else 0


if __name__ == "__main__":
    sys.exit(main())
