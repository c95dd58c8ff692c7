"""What importing costs at a usual size and at ten times that. docs/performance.md has the command."""

import subprocess
import tempfile
from pathlib import Path

import made_files as made
from harness import FOOTFALL

CASES = [
    *((f"{kind} {axis}", f"a.{kind}", make) for kind in ("bvh", "gltf", "fbx", "anim") for axis, make in (
        ("keys", lambda scale, kind=kind: getattr(made, kind)(70, 900 * scale)),
        ("joints", lambda scale, kind=kind: getattr(made, kind)(70 * scale, 900)))),
    ("controller states", "a.controller", lambda scale: made.controller(1000 * scale)),
    ("character file states", "a.yaml", lambda scale: made.character_file(300 * scale)),
]


def cost(file):
    """The least processor seconds and kilobytes of three runs. GNU time measures, since a fork of this is large."""
    command = ["/usr/bin/time", "-f", "%U %S %M", FOOTFALL, "import", file, "-o", file.with_suffix(".ffb")]
    runs = [subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()[-3:] for _ in range(3)]
    return min(float(user) + float(system) for user, system, _ in runs), min(int(kilobytes) for *_, kilobytes in runs)


with tempfile.TemporaryDirectory() as folder:
    for title, name, make in CASES:
        file = Path(folder, name)
        costs = []
        for scale in (1, 10):
            file.write_text(make(scale))
            costs.append(cost(file))
        (seconds, kilobytes), (more_seconds, more_kilobytes) = costs
        print(f"{title:22} {seconds:5.2f} s, {kilobytes / 1000:4.0f} MB; at ten times the size, "
              f"{more_seconds / seconds:4.1f} times the time and {more_kilobytes / kilobytes:4.1f} times the memory")
