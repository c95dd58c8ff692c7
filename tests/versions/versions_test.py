"""What users have stored must open in every later release. Each folder here is one format version's, and no file in it changes once that is released.

hero.ffb and yard.ffl were imported from the YAML beside them. bout.ffr is a server's recording of both.
"""

import json
import unittest
from pathlib import Path

from footfall.v1 import backend_pb2 as pb, backend_pb2_grpc
from harness import Player, connect, footfall, serving

V1 = Path(__file__).with_name("1")


class Version1(unittest.TestCase):
    def test_the_character_file_and_its_bundle_play_as_the_file_says(self):
        script = '{"tick": 1, "input": {"move": [0, 1]}}\n{"tick": 120, "input": {"buttons": ["attack"]}}'
        for name in ("hero.yaml", "hero.ffb"):
            with self.subTest(name):
                report = json.loads(footfall("inspect", V1 / name, "--json").stdout)
                self.assertEqual(report["joints"], ["Base", "Hips", "Shoulder", "Elbow", "Hand"])
                self.assertEqual([round(clip["speed"], 3) for clip in report["clips"]], [0, 1.5, 4, 0])
                result = footfall("simulate", V1 / name, "--level", V1 / "yard.yaml", "--ticks", 150, "--joints", "--script", "-", stdin=script)
                trace = [json.loads(line) for line in result.stdout.splitlines()]
                self.assertAlmostEqual(trace[59]["position"][2] - trace[29]["position"][2], 1.5, places=3)
                self.assertAlmostEqual(trace[118]["position"][2], 5 - 0.3, delta=0.03)  # The wall, less the capsule.
                self.assertAlmostEqual(trace[0]["joints"]["Shoulder"][1], 1.5, delta=0.03)
                self.assertEqual([event["name"] for tick in trace for event in tick["events"]], ["Step"] * 4 + ["Impact"])

    def test_the_recording_replays_to_its_end(self):
        report = json.loads(footfall("replay", V1 / "bout.ffr", "--json").stdout)
        self.assertEqual((report["room"], report["tick_rate"], report["cut_at"]), ("yard", 20, None))
        self.assertEqual(report["ticks_run"], 54)
        self.assertTrue(report["ticks"] == 54 or report["another_simulation"])

    def test_the_configuration_is_served_and_the_level_is_taken(self):
        with serving("--config", V1 / "server.yaml") as server, connect(server.grpc) as channel, Player(channel) as player:
            welcome = player.welcome
            self.assertEqual((welcome.room, welcome.tick_rate, welcome.view_radius, welcome.byte_budget, welcome.characters[0].name),
                             ("yard", 20, 40, 100000, "Hero"))
            level = (V1 / "yard.ffl").read_bytes()
            backend = backend_pb2_grpc.BackendStub(channel)
            backend.UploadBundle(iter([pb.UploadBundleRequest(kind=pb.BUNDLE_KIND_LEVEL, name="old", size=len(level), data=level)]))
            room = backend.CreateRoom(pb.CreateRoomRequest(name="match", level="old")).id
            ray = {"origin": {"y": 1}, "direction": {"z": 1}, "length": 10}
            contact, = backend.QueryHits(pb.QueryHitsRequest(room=room, queries=[{"ray": ray}])).results[0].contacts
            self.assertAlmostEqual(contact.distance, 5, places=3)


if __name__ == "__main__":
    unittest.main()
