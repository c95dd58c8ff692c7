"""What SIGTERM does."""

import json
import re
import signal
import tempfile
import unittest
from pathlib import Path

import browser
import grpc
from browser import fetch, metrics
from footfall.v1 import backend_pb2 as pb, backend_pb2_grpc
from harness import PATIENCE, Player, connect, footfall, serving, start, wait_for

TOLD = (grpc.StatusCode.UNAVAILABLE, "the server is shutting down")


class Stopping(unittest.TestCase):
    def serve(self, *flags):
        self.server = self.enterContext(serving(*flags))
        self.channel = self.enterContext(connect(self.server.grpc))

    def terminate(self):
        self.server.terminate()
        wait_for(lambda: fetch(self.server, "/readyz").body == b"draining\n")

    def test_players_play_on_and_come_back_but_nobody_joins_and_the_last_to_leave_ends_it(self):
        self.serve("--drain", 3600)
        player = Player(self.channel, player="ada")
        player.hold()
        self.terminate()
        self.assertEqual((fetch(self.server, "/healthz").status, metrics(self.server)["footfall_draining"]), (200, 1))
        with self.assertRaises(grpc.RpcError) as refusal:
            Player(self.channel, player="bob")
        self.assertEqual((refusal.exception.code(), refusal.exception.details()), TOLD)
        room = backend_pb2_grpc.BackendStub(self.channel).CreateRoom.future(pb.CreateRoomRequest(name="match"))
        self.assertEqual((room.code(), room.details()), TOLD)

        player.hold()
        player.drop()
        with Player(self.channel, player="ada") as back:
            self.assertEqual(back.entity, player.entity)
            back.hold()
        self.assertEqual(self.server.wait(PATIENCE), 0)

    def test_at_the_deadline_all_are_told_and_the_recording_is_whole_though_a_client_is_frozen(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.serve("--drain", 1, "--record", folder)
        self.enterContext(browser.Socket(self.server)).join(spawns=[{}] * 500, pose="POSE_MODE_JOINTS")
        player = Player(self.channel, view="VIEW_OWN")
        wait_for(lambda: metrics(self.server)["footfall_skipped_snapshots_total"] > 0)
        self.server.terminate()
        self.assertEqual(player.ended(), TOLD)
        self.assertEqual(self.server.wait(PATIENCE), 0)

        recording, = folder.iterdir()
        report = json.loads(footfall("replay", recording, "--json").stdout)
        self.assertEqual((report["cut_at"], report["divergence"]), (None, None))
        self.assertGreaterEqual(report["ticks"], player.snapshots[-1].tick)

    def test_a_second_signal_of_either_kind_ends_it_at_once(self):
        with start("serve", "--listen", "127.0.0.1:0", "--drain", 3600) as self.server:
            self.addCleanup(self.server.kill)
            address, self.server.http = re.findall(r"=(\S+)", self.server.stdout.readline())
            with connect(address) as channel, Player(channel):
                wait_for(lambda: metrics(self.server)["footfall_players"] == 1)
                self.terminate()
                self.server.send_signal(signal.SIGINT)
                self.assertEqual(self.server.wait(PATIENCE), 128 + signal.SIGINT)


if __name__ == "__main__":
    unittest.main()
