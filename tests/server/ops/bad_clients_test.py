"""Bad clients on real sockets. bad_clients_bench.py measures what they cost the good."""

import contextlib
import queue
import time
import unittest

import browser
import grpc
from bad_clients import PLAY, VICES, misbehaving
from browser import metrics
from footfall.v1 import backend_pb2 as pb, backend_pb2_grpc, level_pb2, play_pb2, play_pb2_grpc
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

    def silent_calls(self, method, count):
        """On connections of their own. They send no message."""
        silence, calls = queue.SimpleQueue(), []
        for first in range(0, count, 256):
            channel = self.enterContext(connect(self.server.grpc))
            calls += [channel.stream_stream(method)(iter(silence.get, None)) for _ in range(min(256, count - first))]
        self.addCleanup(lambda: [silence.put(None) for _ in calls])
        return calls

    def test_a_fetch_or_a_check_that_asks_nothing_or_reads_nothing_is_cancelled(self):
        level = level_pb2.Level(format_version=1, gravity=10, spawns=[0, 0, 0, 0], vertices=[0] * 300_000).SerializeToString()
        backend = backend_pb2_grpc.BackendStub(self.channel)
        first = pb.UploadBundleRequest(kind=pb.BUNDLE_KIND_LEVEL, name="large", size=len(level))
        backend.UploadBundle(iter([first, *(pb.UploadBundleRequest(data=level[at:at + 900_000]) for at in range(0, len(level), 900_000))]))
        backend.CreateRoom(pb.CreateRoomRequest(name="match", level="large"))
        with Player(self.channel, room="match") as player:
            request = play_pb2.GetBundleRequest(hash=player.welcome.level_hash)

        before = memory(self.server)
        narrow = self.enterContext(connect(self.server.grpc, ("grpc.http2.bdp_probe", 0), ("grpc.http2.lookahead_bytes", 1024)))
        unread = [play_pb2_grpc.GameStub(narrow).GetBundle(request) for _ in range(250)]
        silent = self.silent_calls("/footfall.v1.Game/GetBundle", 2) + self.silent_calls("/grpc.health.v1.Health/Check", 2)
        self.assertEqual({call.code() for call in silent}, {grpc.StatusCode.CANCELLED})
        if not SANITIZED:
            self.assertLess(memory(self.server) - before, 16 * MIB)  # A copy of one chunk for each would be 32.
        with self.assertRaises(grpc.RpcError) as refusal:
            time.sleep(11)  # Its first span may have seen a chunk go.
            list(unread[0])
        self.assertEqual(refusal.exception.code(), grpc.StatusCode.CANCELLED)

    def test_watchers_cannot_make_a_health_check_fail(self):
        watches = self.silent_calls("/grpc.health.v1.Health/Watch", 80)
        wait_for(lambda: any(watch.done() for watch in watches))
        self.assertEqual(self.channel.unary_unary("/grpc.health.v1.Health/Check")(b""), b"\x08\x01")

    def test_unfinished_websocket_messages_share_a_budget_and_give_it_back(self):
        with contextlib.ExitStack() as stack:
            sockets = [stack.enter_context(browser.Player(self.server, spawns=[])) for _ in range(140)]
            sockets[0].protocol.send_binary(bytes(MIB))
            unfinished = b"".join(sockets[0].protocol.data_to_send())[:-1]
            for socket in sockets:
                with contextlib.suppress(OSError):
                    socket.tcp.sendall(unfinished)
            wait_for(lambda: "too many large messages" in self.server.log())
            with browser.Player(self.server) as modest:
                modest.hold()
                modest.until(lambda snapshot: snapshot.applied_inputs[0] == 1)
        wait_for(lambda: metrics(self.server)["footfall_streams"] == 1)
        with browser.Socket(self.server) as large:
            self.assertEqual(len(large.join(spawns=[{"character": "mannequin"}] * 2000, view="VIEW_OWN").receive().welcome.entities), 2000)

    def test_calls_past_the_limit_of_a_connection_wait_and_hold_up_no_other(self):
        silence = queue.SimpleQueue()
        with connect(self.server.grpc) as channel:
            grpc.channel_ready_future(channel).result()
            calls = [channel.stream_stream(PLAY)(iter(silence.get, None)) for _ in range(300)]
            late = 'footfall_refused_joins_total{code="deadline_exceeded"}'
            wait_for(lambda: metrics(self.server)[late] >= 256)
            self.assertEqual(metrics(self.server)[late], 256)
            self.assertLess(self.server.log().count("no join came"), 128)  # Twenty in a second.
            self.good.hold()
            for call in calls:
                call.cancel()
                silence.put(None)


if __name__ == "__main__":
    unittest.main()
