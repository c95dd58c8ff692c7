"""Bad clients on real sockets. bad_clients_bench.py measures what they cost the good."""

import queue
import time
import unittest

import browser
import grpc
from bad_clients import PLAY, VICES, misbehaving
from browser import metrics
from footfall.v1 import backend_pb2 as pb, backend_pb2_grpc
from harness import SANITIZED, Player, connect, memory, serving, wait_for

MIB = 1 << 20


class BadClients(unittest.TestCase):
    def setUp(self):
        self.server = self.enterContext(serving())
        self.channel = self.enterContext(connect(self.server.grpc))
        self.good = self.enterContext(Player(self.channel))

    def test_each_is_ended_for_its_reason_and_leaves_nothing_behind(self):
        reasons = [f'footfall_disconnects_total{{reason="{reason}"}}' for reason in ("silent", "fault", "lost", "quit")]
        with misbehaving(self.server, len(VICES)):
            wait_for(lambda: all(metrics(self.server)[reason] >= 3 for reason in reasons))
        wait_for(lambda: [metrics(self.server)[f"footfall_{name}"] for name in ("streams", "entities")] == [1, 1])
        self.good.hold()

    def test_a_reader_that_resumes_after_five_seconds_is_current_at_once_and_has_lost_no_event(self):
        def steps(snapshots, first, last):
            return [event.tick for snapshot in snapshots for event in snapshot.events
                    if event.entity == self.good.entity and first < event.tick <= last]

        with browser.Player(self.server) as reader:
            first = reader.until(lambda snapshot: snapshot.tick)
            self.good.hold(move_y=0.5)
            wait_for(lambda: self.good.snapshots[-1].tick > first + 150)
            now, backlog = self.good.snapshots[-1].tick, len(reader.snapshots)
            last = reader.until(lambda snapshot: snapshot.tick >= now and snapshot.tick)
        self.assertLessEqual(len(reader.snapshots) - backlog, 15 + 1)  # Its window, and then the present.
        wait_for(lambda: self.good.snapshots[-1].tick >= last)
        self.assertGreater(len(steps(reader.snapshots, first, last)), 4)
        self.assertEqual(steps(reader.snapshots, first, last), steps(self.good.snapshots, first, last))

    def test_a_giant_message_is_cut_off_before_it_fills_the_memory(self):
        for method in (PLAY, "/grpc.health.v1.Health/Check"):
            with self.subTest(method), connect(self.server.grpc) as channel, self.assertRaises(grpc.RpcError) as refusal:
                next(channel.stream_stream(method)(iter([bytes(1000 * MIB)])))
            # A slow sender meets the time limit of a join first.
            self.assertIn(refusal.exception.code(), (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.DEADLINE_EXCEEDED))
        wait_for(lambda: "is cut off" in self.server.log())
        if not SANITIZED:
            self.assertLess(memory(self.server, "VmHWM"), 800 * MIB)
        self.good.hold()

    def test_any_number_of_bytes_may_come_as_whole_messages(self):
        backend = backend_pb2_grpc.BackendStub(self.channel)
        padded = pb.ListRoomsRequest.FromString(b"\xfa\x7f\xc0\xb1\x37" + bytes(907_456))  # A field that it does not know.
        for _ in range(200):
            self.assertEqual(len(backend.ListRooms(padded).rooms), 1)
        time.sleep(0.5)  # For an audit.
        self.good.hold()

    def test_calls_past_the_limit_of_a_connection_wait_and_hold_up_no_other(self):
        silence = queue.SimpleQueue()
        with connect(self.server.grpc) as channel:
            grpc.channel_ready_future(channel).result()
            calls = [channel.stream_stream(PLAY)(iter(silence.get, None)) for _ in range(300)]
            late = 'footfall_refused_joins_total{code="deadline_exceeded"}'
            wait_for(lambda: metrics(self.server)[late] >= 256)
            self.assertEqual(metrics(self.server)[late], 256)
            self.good.hold()
            for call in calls:
                call.cancel()
                silence.put(None)


if __name__ == "__main__":
    unittest.main()
