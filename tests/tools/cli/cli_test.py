"""Runs the footfall command as a user would. FOOTFALL and WALK name the program and the example client."""

import json
import os
import re
import signal
import subprocess
import tempfile
import unittest
import urllib.error
import urllib.request
from pathlib import Path

from harness import footfall, serving, start

EXAMPLES = Path(__file__).resolve().parents[3] / "examples"
CORPUS = os.environ.get("FOOTFALL_CORPUS")

CONTROLLER = """%YAML 1.1
--- !u!91 &9100000
AnimatorController:
  m_AnimatorParameters:
  - {m_Name: Wave, m_Type: 9}
  m_AnimatorLayers:
  - {m_Name: Base Layer, m_StateMachine: {fileID: 1}}
--- !u!1107 &1
AnimatorStateMachine:
  m_ChildStates:
  - m_State: {fileID: 2}
  m_DefaultState: {fileID: 2}
--- !u!1102 &2
AnimatorState:
  m_Name: Idle
  m_Motion: {fileID: 7400000, guid: 0123456789abcdef0123456789abcdef, type: 2}
"""


def get(address, path):
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"http://{address}{path}") as reply:
            return reply.status, reply.read().decode()
    except urllib.error.HTTPError as error:
        return error.code, error.read().decode()


class Offline(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def test_a_bundle_plays_as_its_source_did(self):
        bundle = self.folder / "hero.ffb"
        self.assertEqual(footfall("import", EXAMPLES / "mannequin.yaml", "-o", bundle).returncode, 0)
        script = '{"tick": 1, "input": {"move": [0, 1], "look": 90, "buttons": ["run"]}}\n'
        source, stored = (footfall("simulate", character, "--ticks", 90, "--joints", "--script", "-", stdin=script).stdout
                          for character in ("mannequin", bundle))
        self.assertEqual(stored, source)
        trace = [json.loads(line) for line in stored.splitlines()]
        self.assertEqual(trace[-1]["tick"], 90)
        self.assertAlmostEqual(trace[-1]["yaw"], 90, places=3)
        self.assertAlmostEqual(trace[89]["position"][0] - trace[59]["position"][0], 4.2, delta=0.05)

    def test_inspect_prints_json(self):
        report = json.loads(footfall("inspect", "mannequin", "--json").stdout)
        self.assertIn("Hips", report["joints"])
        self.assertIn({"name": "Attack", "type": "trigger"}, [{key: parameter[key] for key in ("name", "type")} for parameter in report["parameters"]])
        self.assertEqual(report["warnings"], [])

    def test_a_missing_unity_clip_is_listed_and_strict_refuses_it(self):
        controller = self.folder / "Hero.controller"
        controller.write_text(CONTROLLER)
        report = json.loads(footfall("inspect", controller, "--json").stdout)
        self.assertEqual(report["layers"], [{"name": "Base Layer", "states": ["Idle"]}])
        self.assertEqual([(note["file"], note["line"]) for note in report["missing"]], [(str(controller), 16)])
        self.assertIn("digraph", footfall("inspect", controller, "--dot").stdout)
        self.assertEqual(footfall("inspect", controller, "--strict").returncode, 1)

    def test_init_writes_a_file_that_loads_and_replaces_none(self):
        controller, file = self.folder / "英雄 [1].controller", self.folder / "hero.yaml"
        controller.write_text(CONTROLLER)
        self.assertEqual(footfall("init", controller, "-o", file).returncode, 0)
        self.assertEqual(json.loads(footfall("inspect", file, "--json").stdout)["buttons"], ["wave"])
        file.write_text("mine")
        self.assertIn("exists already", footfall("init", controller, "-o", file).stderr)
        self.assertEqual(file.read_text(), "mine")

    def test_a_level_stops_a_simulated_runner(self):
        script = '{"tick": 1, "input": {"move": [0, -1], "buttons": ["run"]}}'
        flat, walled = (json.loads(footfall("simulate", "--ticks", 300, "--level", level, "--script", "-", stdin=script)
                                   .stdout.splitlines()[-1])["position"][2] for level in ("flat", "demo"))
        self.assertLess(flat, -30)
        self.assertGreater(walled, -20)

    def test_bad_files_exit_1_and_are_named(self):
        for name, content in [("missing.fbx", None), ("text.fbx", "hello"), ("cut.glb", "glTF\2\0\0\0"), ("text.bvh", "hello"),
                              ("text.ffb", "hello"), ("list.yaml", "[1, 2"), ("notes.txt", "hello")]:
            file = self.folder / name
            if content is not None:
                file.write_text(content)
            for command in (["inspect"], ["serve", "--listen", "127.0.0.1:0"], ["simulate", "--ticks", 1]):
                with self.subTest(name=name, command=command[0]):
                    result = footfall(*command, file)
                    self.assertEqual((result.returncode, result.stdout), (1, ""))
                    self.assertIn(name, result.stderr)

    def test_bad_usage_exits_2(self):
        for arguments in ([], ["dance"], ["serve", "--rate", 4], ["serve", "--listen", "7470"], ["bots", "--players", 0],
                          ["bots", "--pose", "all"], ["simulate"], ["simulate", "--ticks", 1, "--rate", "nan"], ["import"],
                          ["bots", "--stall", 250], ["bots", "--stall", 2000, "--stall-every", 1], ["init"],
                          ["inspect", "--dot", "--json"]):
            with self.subTest(arguments=arguments):
                self.assertEqual(footfall(*arguments).returncode, 2)
        self.assertIn("did you mean 'inspect'?", footfall("inspct").stderr)


class Serving(unittest.TestCase):
    def test_bots_play_and_report(self):
        with serving() as server:
            for flags, in_view in [([], 6), (["--pose", "none", "--encoding", "plain"], 6), (["--players-per-stream", 3], 3),
                                   (["--pose", "joints"], 6)]:
                with self.subTest(flags=flags):
                    result = footfall("bots", "--server", server.grpc, "--players", 6, "--seconds", 1.5, "--json", *flags)
                    self.assertEqual(result.returncode, 0, result.stderr)
                    report = json.loads(result.stdout)
                    self.assertEqual((report["players"], report["connected"], report["disconnects"]), (6, 6, 0))
                    self.assertAlmostEqual(report["entities_in_view"], in_view, delta=1)
                    self.assertLessEqual(report["snapshots_received"], report["snapshots_expected"])
                    self.assertAlmostEqual(report["bytes_per_entity_update"], report["snapshot_bytes"] / report["entity_updates"])
                    self.assertGreater(report["distance_m"], 0.1)
                    for name in ("input_to_snapshot_ms", "correction_m", "server_tick_ms"):
                        self.assertTrue(0 <= report[name]["p50"] <= report[name]["p99"] <= report[name]["max"] > 0, name)

    def test_predicting_bots_play_in_a_level_over_a_bad_link(self):
        with serving("--level", "demo") as server:
            result = footfall("bots", "--server", server.grpc, "--players", 4, "--seconds", 2, "--json", "--predict",
                              "--latency", 100, "--jitter", 20, "--stall-every", 1, "--stall", 100)
        self.assertEqual(result.returncode, 0, result.stderr)
        report = json.loads(result.stdout)
        self.assertGreaterEqual(report["input_to_snapshot_ms"]["p50"], 100)
        self.assertGreater(report["distance_m"], 0.1)

    @unittest.skipUnless(CORPUS, "FOOTFALL_CORPUS is not set")
    def test_each_unity_set_up_with_a_model_is_served_and_played(self):
        controllers = [(Path(CORPUS, "unity", folder), file) for folder in ("standard-assets", "starter-assets", "mixamo-parkour", "cameron", "jammo-generic")
                       for file in Path(CORPUS, "unity", folder).rglob("*.controller")]
        self.assertEqual(len(controllers), 6)
        for project, controller in controllers:
            with self.subTest(controller=controller.name), tempfile.TemporaryDirectory() as folder:
                file = Path(folder, "hero.yaml")
                self.assertEqual(footfall("init", controller, "--project", project, "-o", file).returncode, 0)
                self.assertRegex(file.read_text(), r"\nmodel: .*\.fbx")
                with serving(str(file)) as server:
                    result = footfall("bots", "--server", server.grpc, "--players", 6, "--seconds", 1.5, "--json")
                self.assertEqual(result.returncode, 0, result.stderr)
                self.assertGreater(json.loads(result.stdout)["distance_m"], 0.05)

    def test_the_example_client_walks(self):
        with serving() as server:
            result = subprocess.run([os.environ["WALK"], server.grpc], capture_output=True, text=True, timeout=120)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertIn("left foot", result.stdout)
        self.assertIn("right foot", result.stdout)
        self.assertGreater(float(re.findall(r" z (\S+),", result.stdout)[-1]), 1.0)

    def test_http_answers(self):
        with serving("--rate", "60") as server:
            self.assertEqual(get(server.http, "/healthz"), (200, "ok\n"))
            self.assertEqual(get(server.http, "/readyz?probe"), (200, "ready\n"))
            self.assertIn("room main: 60 Hz", get(server.http, "/status")[1])
            self.assertEqual(get(server.http, "/nothing")[0], 404)

    def test_a_signal_stops_the_server_cleanly_and_clients_are_told(self):
        for stop in (signal.SIGINT, signal.SIGTERM):
            with self.subTest(signal=stop), serving() as server:
                with start("bots", "--server", server.grpc, "--players", "2", "--seconds", "60") as bots:
                    self.assertIn("2 bots", bots.stderr.readline())
                    server.send_signal(stop)
                    self.assertEqual(server.wait(60), 0)
                    self.assertIn("the server is shutting down", bots.communicate(timeout=60)[1])
                    self.assertEqual(bots.returncode, 1)

    def test_a_port_in_use_and_a_full_room_are_explained(self):
        with serving("--capacity", "1") as server:
            second = footfall("serve", "--listen", server.grpc)
            self.assertEqual(second.returncode, 1)
            self.assertIn("the port is in use", second.stderr)
            bots = footfall("bots", "--server", server.grpc, "--players", 2, "--seconds", 0, "--json")
            self.assertEqual((bots.returncode, json.loads(bots.stdout)["connected"]), (1, 1))
            self.assertIn("the room is full", bots.stderr)

    def test_the_demo_runs_with_a_status_line(self):
        result = footfall("demo", "--listen", "127.0.0.1:0", "--bots", 5, "--seconds", 1.2)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertIn("5 bots", result.stderr)
        self.assertIn("5 of 5 joined, 0 dropped", result.stdout)


if __name__ == "__main__":
    unittest.main()
