"""Files as editors and other systems save them give what the clean file gives."""

import json
import os
import resource
import subprocess
import tempfile
import unittest
from pathlib import Path

import made_files as made
from harness import FOOTFALL, ROOT, footfall

HERO = (ROOT / "tests/versions/1/hero.yaml").read_text()

SAVINGS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "UTF-16 with CRLF": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "UTF-16, big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "blank lines": lambda text: (text + "\n \n\r\n\n").encode(),
    "no last newline": lambda text: text.rstrip().encode(),
}

SAMPLES = [
    ("héros 英雄.yaml", HERO.replace("Elbow", "Coude_é"), ["inspect", "--json"]),
    ("marché.bvh", made.bvh(3, 4).replace("J1", "腕"), ["inspect", "--json"]),
    ("marché.gltf", json.dumps(json.loads(made.gltf(3, 4).replace("J1", "腕")), indent=1, ensure_ascii=False), ["inspect", "--json"]),
    ("réglages.yaml", "room: arène\nrate: 20\n", ["serve", "--check", "--config"]),
    ("scène.jsonl", '{"tick": 1, "input": {"move": [0, 1]}}\n{"tick": 3, "set": {"Attack": true}}\n',
     ["simulate", ROOT / "tests/versions/1/hero.ffb", "--ticks", 5, "--script"]),
]


class SavedFiles(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def said(self, *arguments):
        result = footfall(*arguments)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def test_any_encoding_and_line_ending(self):
        for name, text, command in SAMPLES:
            file = self.folder / name
            file.write_text(text)
            clean = self.said(*command, file)
            for saving, save in SAVINGS.items():
                with self.subTest(name=name, saving=saving):
                    file.write_bytes(save(text))
                    self.assertEqual(self.said(*command, file), clean)

    def test_utf_16_with_no_mark_is_named(self):
        for name, text, command in SAMPLES:
            with self.subTest(name):
                (self.folder / name).write_bytes(text.encode("utf-16-le"))
                result = footfall(*command, self.folder / name)
                self.assertEqual(result.returncode, 1)
                self.assertIn("UTF-8", result.stderr)

    def test_backslashes_and_letter_case_wherever_a_file_names_another(self):
        parts = self.folder / "Pièces"
        parts.mkdir()
        document, buffer = made.gltf_parts(3, 4)
        (parts / "Sway.bin").write_bytes(buffer)
        (parts / "Sway.bvh").write_text(made.bvh(3, 4))
        (parts / "Floor.obj").write_text("v -9 2 -9\nv 0 2 9\nv 9 2 -9\nf 1 2 3\n")
        for name, text, command in [
            ("a.gltf", lambda path: json.dumps({**document, "buffers": [{"byteLength": len(buffer), "uri": path + ".bin"}]}), ["simulate", "--joints"]),
            ("a.yaml", lambda path: f"clips: {{ Sway: '{path}.bvh' }}", ["simulate", "--joints"]),
            ("level.yaml", lambda path: f"meshes: ['{path.replace('Sway', 'Floor').replace('SWAY', 'FLOOR')}.obj']", ["simulate", "--level"]),
        ]:
            with self.subTest(name):
                traces = []
                for path in ("Pièces/Sway", "pièces\\SWAY"):
                    (self.folder / name).write_text(text(path))
                    traces.append(self.said(*command, self.folder / name, "--ticks", 2))
                self.assertEqual(*traces)

    def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(self):
        output = self.folder / "hero.ffb"
        output.write_text("the old one")
        result = subprocess.run([FOOTFALL, "import", "mannequin", "-o", output], capture_output=True, text=True,
                                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)))
        self.assertEqual((result.returncode, output.read_text(), os.listdir(self.folder)), (1, "the old one", ["hero.ffb"]))
        self.assertIn("hero.ffb: cannot write it: File too large", result.stderr)


if __name__ == "__main__":
    unittest.main()
