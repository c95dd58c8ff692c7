"""A room whose ticks are too slow, or have stopped."""

import unittest

import grpc
from browser import fetch, metrics
from footfall.v1 import backend_pb2 as pb, backend_pb2_grpc
from harness import Player, connect, wait_for
from slow_server import FOR_EVER, slow_server

SERVING, NOT_SERVING = b"\x08\x01", b"\x08\x02"  # grpc.health.v1.HealthCheckResponse


def strides(player):
    return {pace.entity: pace.stride for snapshot in list(player.snapshots) for pace in snapshot.paces}


class Overload(unittest.TestCase):
    def setUp(self):
        self.server = self.enterContext(slow_server())
        self.channel = self.enterContext(connect(self.server.grpc))

    def test_far_updates_are_shed_then_joins_are_refused_and_it_recovers(self):
        watcher = self.enterContext(Player(self.channel))
        crowd = self.enterContext(Player(self.channel, spawns=[{}] * 30)).welcome.entities
        self.server.take(150)
        wait_for(lambda: 4 in strides(watcher).values())
        wait_for(lambda: metrics(self.server)["footfall_refusing_rooms"] == 1)
        self.assertEqual(strides(watcher)[crowd[-1]], 4)
        self.assertNotIn(watcher.entity, strides(watcher))
        with self.assertRaises(grpc.RpcError) as refusal:
            Player(self.channel)
        self.assertEqual((refusal.exception.code(), refusal.exception.details()),
                         (grpc.StatusCode.RESOURCE_EXHAUSTED, "the server is overloaded; try again later"))

        series = metrics(self.server)
        self.assertEqual(series["footfall_shedding_rooms"], 1)
        self.assertEqual(series['footfall_refused_joins_total{code="resource_exhausted"}'], 1)
        self.assertGreater(series["footfall_tick_overruns_total"], 20)
        self.assertGreater(series["footfall_tick_written_off_seconds_total"], 0.5)
        self.assertGreater(series['footfall_tick_stage_seconds_total{stage="game"}'], 3)

        self.server.take(0)
        wait_for(lambda: metrics(self.server)["footfall_shedding_rooms"] == 0)
        wait_for(lambda: set(strides(watcher).values()) == {1})
        self.enterContext(Player(self.channel))
        log = (line for line in self.server.stdout if "room" in line)
        for words in ("less often", "refuses joins", "takes joins again", "has recovered"):
            self.assertIn(words, next(log))

    def test_health_fails_while_a_tick_hangs(self):
        def probes():
            check = self.channel.unary_unary("/grpc.health.v1.Health/Check")
            return fetch(self.server, "/healthz").status, fetch(self.server, "/readyz").status, check(b"")

        wait_for(lambda: probes() == (200, 200, SERVING))
        self.server.take(FOR_EVER)
        wait_for(lambda: probes() == (503, 503, NOT_SERVING))
        self.assertIn(b"a room has not ticked for", fetch(self.server, "/healthz").body)
        self.assertGreater(metrics(self.server)["footfall_last_tick_age_seconds"], 1)
        self.server.take(0)
        wait_for(lambda: probes() == (200, 200, SERVING))

    def test_closing_a_hung_room_does_not_pass_for_health(self):
        backend = backend_pb2_grpc.BackendStub(self.channel)
        self.server.take(FOR_EVER)
        wait_for(lambda: fetch(self.server, "/healthz").status == 503)
        closing = backend.CloseRoom.future(pb.CloseRoomRequest(room="main"))
        wait_for(lambda: b"room main" not in fetch(self.server, "/status").body)
        self.assertEqual(fetch(self.server, "/healthz").status, 503)
        self.server.take(0)
        closing.result()
        wait_for(lambda: fetch(self.server, "/healthz").status == 200)


if __name__ == "__main__":
    unittest.main()
