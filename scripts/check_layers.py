#!/usr/bin/env python3
"""Checks that each folder includes only what its CMake target links, and that the layers stay apart."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TARGET = re.compile(r"footfall_library\((\w+)|add_executable\((\w+)")
INCLUDE = re.compile(r'^#include ["<]([^">]+)[">]', re.MULTILINE)

# Time and messages are passed into these, so that tests can run them over a simulated link.
WITHOUT_IO = ("shared/", "server/hits/", "server/world/", "client/core/")
IO_HEADERS = re.compile(r"(thread|chrono|ctime|mutex|[fi]o?stream|filesystem|cstdio)$|(grpc|boost|spdlog|sys/)")

# What each part of the tree may never include, whatever it links.
APART = {
    "shared/": ("server/", "client/", "tools/"),
    "server/": ("client/", "tools/"),
    "client/": ("server/", "tools/"),
    "tools/simulate/": ("tools/import/",),
    "tools/bench/": ("tools/import/",),
}


def read_targets() -> tuple[dict[str, Path], dict[str, set[str]]]:
    """Each target's folder, and the targets that its CMakeLists.txt names."""
    folders, links = {}, {}
    for top in ("shared", "server", "client", "tools"):
        for listing in (ROOT / top).rglob("CMakeLists.txt"):
            text = listing.read_text()
            if match := TARGET.search(text):
                name = match[1] or match[2]
                folders[name] = listing.parent
                links[name] = set(re.findall(r"footfall::(\w+)", text))
    return folders, links


def reachable(target: str, links: dict[str, set[str]]) -> set[str]:
    return {target}.union(*(reachable(link, links) for link in links.get(target, set()) - {target}))


def fault_in(name: str, header: str, allowed: set[Path]) -> str | None:
    if name.startswith(WITHOUT_IO) and IO_HEADERS.match(header):
        return "but this folder knows no I/O, thread or clock"
    if any(name.startswith(part) and header.startswith(others) for part, others in APART.items()):
        return "but those two parts stay apart"
    if (ROOT / header).is_file() and (ROOT / header).parent not in allowed:
        return "but its target does not link that folder"
    return None


def main() -> int:
    folders, links = read_targets()
    faults = 0
    for target, folder in folders.items():
        allowed = {folders[link] for link in reachable(target, links) if link in folders}
        for file in [*folder.glob("*.h"), *folder.glob("*.cpp")]:
            name = file.relative_to(ROOT).as_posix()
            for header in INCLUDE.findall(file.read_text()):
                if fault := fault_in(name, header, allowed):
                    print(f"{name} includes {header}, {fault}")
                    faults += 1
    print(f"layers: {len(folders)} folders checked, {faults} faults")
    return 1 if faults or not folders else 0


if __name__ == "__main__":
    sys.exit(main())
