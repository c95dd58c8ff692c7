"""Runs `footfall bench` as a user would. FOOTFALL names the program. No time is held to a limit here."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

QUICK = ["--entities", "20", "--ticks", "3"]


def bench(*arguments):
    return subprocess.run([os.environ["FOOTFALL"], "bench", *arguments], capture_output=True, text=True, timeout=120)


class Bench(unittest.TestCase):
    def test_a_core_holds_as_many_as_fit_in_a_tick(self):
        result = bench("mannequin", *QUICK, "--rate", "60", "--json")
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        report = json.loads(result.stdout)
        self.assertEqual((report["version"], report["entities"], report["tick_rate"]), (1, 20, 60))
        for work in ("tick", "pose_in_batch", "pose_alone", "tick_and_pose"):
            fit = 1e9 / 60 / report[work]["ns"]
            self.assertTrue(0.9 * fit - 1 < report[work]["per_core"] <= fit, work)  # Rounded down to two digits.
        self.assertAlmostEqual(report["tick_and_pose"]["ns"], report["tick"]["ns"] + report["pose_in_batch"]["ns"], 3)

    def test_the_text_gives_the_same_bytes_as_the_json(self):
        recipe = json.loads(bench(*QUICK, "--json").stdout)["bytes"]["recipe"]
        kilobits = recipe["per_entity_tick"] * 50 * 30 * 8 / 1000
        self.assertRegex(bench(*QUICK).stdout, rf"sent as a recipe +{recipe['per_update']:.1f} bytes +{kilobits:.0f} kbit/s")

    def test_a_character_that_the_bots_cannot_move_gets_a_warning(self):
        with tempfile.TemporaryDirectory() as folder:
            statue = Path(folder) / "statue.yaml"
            statue.write_text("joints: { Hips: }\nclips: { Idle: { length: 1, loop: true } }\n")
            result = bench(statue, *QUICK)
        self.assertEqual(result.returncode, 0)
        self.assertIn("0% moving", result.stdout)
        self.assertIn("the bots hardly moved this character", result.stderr)

    def test_counts_of_nothing_are_refused(self):
        for flag in ("--entities", "--ticks", "--rate"):
            result = bench(flag, "0")
            self.assertEqual(result.returncode, 2)
            self.assertIn(flag, result.stderr)


if __name__ == "__main__":
    unittest.main()
