"""Runs `footfall bots` as a user's CI would, against servers on loopback."""

import json
import signal
import tempfile
import time
import unittest
from html.parser import HTMLParser
from pathlib import Path

from harness import footfall, serving, start

EXAMPLE = Path(__file__).resolve().parents[3] / "examples" / "load-test.yaml"

# Its names are markup, and nothing leads out of its bow.
TRAP = """
name: "<i>trap</i>"
joints: { Hips: }
clips: { Idle: { length: 1, loop: true }, Bow: { length: 0.2, loop: false } }
parameters: { Greet: trigger }
states:
  Idle: { clip: Idle, transitions: [{ to: Bow, when: Greet, duration: 0 }] }
  Bow: { clip: Bow }
  "<script>": { clip: Idle }
buttons: [salute]
controls: [{ Greet: pressed(salute) }]
"""


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text += data


class Bots(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def file(self, name, text):
        (self.folder / name).write_text(text)
        return self.folder / name

    def test_a_scenario_mixes_groups_and_ramps_them_up(self):
        scenario = self.file("mix.yaml", """
ramp_up: 1.5
seconds: 60
groups:
  walkers: { players: 4, require: distance_m > 0.1 }
  statues: { players: 2, behaviour: idle, pose: none, require: [distance_m == 0] }
  shard: { players: 6, players_per_stream: 3, behaviour: roam }
require: [connected == 12]
""")
        with serving() as server:
            result = footfall("bots", scenario, "--server", server.grpc, "--seconds", 2, "--json")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertRegex(result.stderr, r"1 s  \d+ bots, joining")
        report = json.loads(result.stdout)
        self.assertEqual({name: group["connected"] for name, group in report["groups"].items()}, {"walkers": 4, "statues": 2, "shard": 6})
        self.assertEqual(report["groups"]["shard"]["entities_in_view"], 3)
        self.assertEqual([(each["group"], each["passed"]) for each in report["thresholds"]], [(None, True), ("walkers", True), ("statues", True)])

    def test_the_example_scenario_runs(self):
        with serving() as server:
            result = footfall("bots", EXAMPLE, "--server", server.grpc, "--ramp-up", 0, "--seconds", 0.5, "--json")
        self.assertIn(result.returncode, (0, 3), result.stderr)  # Its thresholds are on time, which is not tested.
        report = json.loads(result.stdout)
        self.assertEqual(report["connected"], report["players"])

    def test_thresholds_set_the_exit_code(self):
        with serving("--capacity", "2") as server:
            bots = ["bots", "--server", server.grpc, "--seconds", 0.2]
            missed = footfall(*bots, "--players", 1, "--require", "connected == 1", "--require", "players > 5")
        self.assertEqual(missed.returncode, 3)
        self.assertIn("pass  connected == 1: it was 1\nFAIL  players > 5: it was 1\n", missed.stdout)
        for flags, code in [([], 1), (["--require", "refused <= 1"], 0), (["--require", "refused < 1"], 3)]:
            with self.subTest(flags=flags), serving("--capacity", "2") as server:
                self.assertEqual(footfall("bots", "--server", server.grpc, "--seconds", 0, "--players", 3, *flags).returncode, code)

    def test_they_learn_a_button_and_report_the_trap_behind_it_as_text(self):
        with serving(str(self.file("trap.yaml", TRAP))) as server:
            result = footfall("bots", "--server", server.grpc, "--players", 3, "--seconds", 5, "--stuck-after", 0.3, "--json",
                              "--html", self.folder / "report.html")
        report = json.loads(result.stdout)
        character, = report["characters"]
        self.assertEqual(character["tapped_buttons"], ["salute"])
        self.assertEqual([state["state"] for state in character["states"] if not state["sightings"]], ["<script>"])
        self.assertEqual({(bot["kind"], bot["state"]) for bot in report["stuck_bots"]}, {("frozen", "Bow")})

        page = Page((self.folder / "report.html").read_text())
        self.assertEqual(page.tags.count("svg"), 6)
        self.assertFalse({"script", "i", "link"} & set(page.tags) | {"src", "href"} & page.attributes)
        self.assertIn("<i>trap</i>: 2 of 3 states visited", page.text)

    def test_a_generator_that_cannot_keep_time_says_so(self):
        with serving() as server, start("bots", "--server", server.grpc, "--players", "2", "--seconds", "4", "--json") as bots:
            while "joining" in bots.stderr.readline():
                pass
            bots.send_signal(signal.SIGSTOP)
            time.sleep(1)
            bots.send_signal(signal.SIGCONT)
            output, errors = bots.communicate(timeout=60)
        self.assertTrue(json.loads(output)["generator"]["bottleneck"])
        self.assertIn("warning: the bots were the bottleneck", errors)

    def test_a_run_that_is_stopped_on_its_ramp_fails_and_says_so(self):
        with serving() as server, start("bots", "--server", server.grpc, "--players", "6", "--ramp-up", "600") as bots:
            bots.stderr.readline()
            bots.send_signal(signal.SIGINT)
            output, errors = bots.communicate(timeout=60)
        self.assertEqual(bots.returncode, 1)
        self.assertIn("stopped early", output)
        self.assertNotIn("arrived", output)
        self.assertIn("before all had joined", errors)

    def test_mistakes_are_named_before_anyone_joins(self):
        for text, message in [("groups: { a: { playrs: 1 } }", "bad.yaml:1:16: unknown key 'playrs'; did you mean 'players'"),
                              ("groups: { a: { players: 1.5 } }", "a whole number"),
                              ("groups: { a: { players: 1, behaviour: wonder } }", "did you mean 'wander'"),
                              ("groups: { a: { players: 1, stall: 250 } }", "stall_every"),
                              ("groups: { a: { players: 1 } }\nrequire: [stuk < 1]", "bad.yaml:2:11: unknown figure 'stuk'"),
                              ("groups: {}", "a group or more"), ("version: 2", "reads up to version 1")]:
            with self.subTest(text=text), serving() as server:
                result = footfall("bots", self.file("bad.yaml", text), "--server", server.grpc)
                self.assertEqual((result.returncode, result.stdout), (1, ""))
                self.assertIn(message, result.stderr)
        with serving() as server:
            self.assertIn("no such folder", footfall("bots", "--server", server.grpc, "--html", self.folder / "a" / "b.html").stderr)
            self.assertIn("did you mean 'jump'", footfall("bots", "--server", server.grpc, "--button", "jumb").stderr)


if __name__ == "__main__":
    unittest.main()
