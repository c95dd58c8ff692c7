"""Metrics and logs."""

import json
import re
import subprocess
import unittest

import browser
import grpc
from browser import fetch, metrics
from footfall.v1 import backend_pb2 as pb, backend_pb2_grpc, play_pb2
from harness import FOOTFALL, PATIENCE, Player, connect, footfall, serving, wait_for

FORGERY = 'x\n2026-01-01 00:00:00.000 error forged\r\x1b[2J"}\n{"level":"error","message":"\\'


class Metrics(unittest.TestCase):
    def test_they_count_what_happened_and_name_nobody(self):
        with serving("--room", "secret-room") as server, connect(server.grpc) as channel:
            before = metrics(server)
            with Player(channel, player="secret-player") as player, Player(channel, spawns=[]), browser.Player(server) as rude:
                player.hold(move_y=1)
                wait_for(lambda: metrics(server)["footfall_streams"] == 3)
                self.assertEqual([metrics(server)[f"footfall_{name}"] for name in ("rooms", "players", "entities")], [1, 2, 2])
                self.assertNotIn(b"secret", fetch(server, "/metrics").body)
                rude.send_bytes(b"\xff")
                rude.ended()
                self.assertRaises(grpc.RpcError, Player, channel, room="elsewhere")
            after = wait_for(lambda: (series := metrics(server))["footfall_streams"] == 0 and
                             series['footfall_disconnects_total{reason="quit"}'] == 2 and series)
            self.assertEqual(fetch(server, "/metrics").getheader("Content-Type"), "text/plain; version=0.0.4; charset=utf-8")

        self.assertEqual(after.keys(), before.keys())
        self.assertEqual({name: value for name, value in after.items() if value and re.search("disconnects|refused", name)}, {
            'footfall_disconnects_total{reason="quit"}': 2,
            'footfall_disconnects_total{reason="fault"}': 1,
            'footfall_refused_joins_total{code="not_found"}': 1})
        self.assertEqual(after["footfall_inputs_total"], 1)
        self.assertGreaterEqual(after["footfall_snapshots_total"], len(player.snapshots))
        self.assertGreater(after["footfall_sent_bytes_total"], sum(snapshot.ByteSize() for snapshot in player.snapshots))
        self.assertGreater(after["process_resident_memory_bytes"], 1e6)


class Logs(unittest.TestCase):
    def log_with_forgeries(self, *flags):
        with serving("-v", *flags) as server, connect(server.grpc) as channel:
            self.assertRaises(grpc.RpcError, Player, channel, room=FORGERY)
            not_utf_8 = play_pb2.ClientMessage(join={"room": "x"}).SerializeToString().replace(b"x", b"\xff")
            self.assertRaises(grpc.RpcError, next, channel.stream_stream("/footfall.v1.Game/Play")(iter([not_utf_8])))
            with Player(channel) as player:
                backend_pb2_grpc.BackendStub(channel).Apply(pb.ApplyRequest(
                    room="main", commands=[{"entity": player.entity, "kick": {"reason": "forged\u2028" + FORGERY}}]))
            server.terminate()
            server.wait(PATIENCE)
            return server.log()

    def test_no_text_forges_a_line(self):
        lines = self.log_with_forgeries().splitlines()
        self.assertEqual(sum("forged" in line for line in lines), 2)
        for line in lines:
            self.assertRegex(line, r"^\d{4}-\d\d-\d\d [\d:.]{12} (debug|info|warning) [^\x00-\x1f]*$")

    def test_each_line_of_json_is_one_entry(self):
        entries = [json.loads(line) for line in self.log_with_forgeries("--log-format", "json").splitlines()]
        self.assertEqual([entry["level"] for entry in entries if "forged" in entry["message"]], ["warning"] * 2)
        self.assertEqual(entries[-1]["message"], "stopped")
        for entry in entries:
            self.assertEqual(list(entry), ["time", "level", "message"])
            self.assertRegex(entry["time"], r"^\d{4}-\d\d-\d\dT[\d:.]{12}Z$")

    def test_a_failure_to_start_is_json_too_whatever_it_quotes(self):
        result = footfall("serve", "--log-format", "json", FORGERY + "\u2028\udcff.yaml")
        entry, = map(json.loads, result.stderr.splitlines())
        self.assertEqual((result.returncode, entry["level"]), (1, "error"))
        self.assertIn("no such file", entry["message"])

    def test_a_log_that_nobody_reads_holds_up_nothing(self):
        command = [FOOTFALL, "serve", "--listen", "127.0.0.1:0", "-v"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, pipesize=4096) as server:
            self.addCleanup(server.kill)
            with connect(server.stdout.readline().split()[1].removeprefix("grpc=")) as channel, Player(channel) as player:
                for _ in range(60):
                    self.assertRaises(grpc.RpcError, Player, channel, room="x" * 200)
                player.hold()
            server.terminate()
            self.assertEqual(server.wait(PATIENCE), 0)


if __name__ == "__main__":
    unittest.main()
