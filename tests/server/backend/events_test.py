"""Watching events, a server that stops, and where the service listens."""

import itertools
import math
import queue
import unittest

import grpc
from footfall.v1 import backend_pb2 as pb, backend_pb2_grpc
from grpc import StatusCode as Code
from harness import PATIENCE, connect, serving, wait_for
from served import DUMMY, Event, Served, events_of, xyz


class Events(Served):
    def hits(self, entity, count, cause="x"):
        return self.apply(*[{"entity": entity, "report_hit": {"hitbox": "Head", "cause": cause}}] * count)

    def test_a_player_s_stay_is_told_in_order(self):
        events = events_of(self.watch(after=0))
        first = self.join(player="ann")
        first.press("attack", look=90, pitch=30)
        told = list(itertools.takewhile(lambda event: event.name != "Attack", events))
        first.drop()
        told.append(next(event for event in events if event.kind == Event.KIND_DROP))
        self.join(player="ann").leave()
        told += itertools.takewhile(lambda event: event.kind != Event.KIND_REMOVE, events)

        stay = [event for event in told if not event.HasField("state")]
        self.assertEqual([(Event.Kind.Name(event.kind), event.name, event.player) for event in stay], [
            ("KIND_SPAWN", "dummy", "ann"), ("KIND_JOIN", "", "ann"), ("KIND_BUTTON", "attack", ""),
            ("KIND_DROP", "", "ann"), ("KIND_RETURN", "", "ann"), ("KIND_LEAVE", "", "ann")])
        self.assertEqual({event.entity for event in stay}, {first.entity})
        self.assert_near(xyz(stay[2].button.aim), (math.cos(math.pi / 6), 0.5, 0), 1e-6)
        self.assertEqual((stay[-1].presence.cause, stay[-1].presence.entities), (Event.Presence.CAUSE_QUIT, [first.entity]))

    def test_filters_and_payloads(self):
        other, walker = self.spawn({"play": {"state": "Walk"}}), self.spawn({"play": {"state": "Walk"}})
        step = next(events_of(self.watch(after=0, entities=[walker], names=["Step"])))
        self.assertEqual((step.kind, step.entity), (Event.KIND_ANIMATION, walker))
        payload = step.animation
        self.assertEqual((payload.clip, payload.string_value, payload.int_value, payload.float_value), ("Walk", "left", 3, 0.25))

        hit = {"attacker": walker, "hitbox": "Head", "point": {"y": 2}, "blocked": True}
        self.apply({"entity": other, "report_hit": {**hit, "cause": "arrow"}}, {"entity": other, "set_trigger": {"name": "Swing"}})
        struck = next(events_of(self.watch(after=0, entities=[walker], kinds=["KIND_HIT"])))
        self.assertEqual((struck.entity, struck.name, struck.hit), (other, "arrow", Event.Hit(**hit, reported=True)))
        left = next(events_of(self.watch(after=0, kinds=["KIND_STATE_EXIT"], names=["Walk"])))
        self.assertEqual((left.entity, left.state.path), (other, f"{left.state.layer}.Walk"))
        with self.refused(Code.INVALID_ARGUMENT, "no kind of event"):
            next(self.watch(kinds=[99]))

    def test_resuming_loses_and_repeats_nothing(self):
        self.hits(self.spawn(), 3000)
        newest = self.rooms()["main"].last_sequence
        sequences, place = [], {"after": 0}
        while place["after"] < newest:
            watch = self.watch(**place)
            response = next(watch)
            watch.cancel()
            sequences += [event.sequence for event in response.events]
            place = {"room": response.room_id, "after": response.last_sequence}
        self.assertGreater(newest, 3000)
        self.assertEqual(sequences, list(range(1, newest + 1)))
        with self.refused(Code.OUT_OF_RANGE, f"newest event is {newest}"):
            next(self.watch(room=place["room"], after=newest + 1))

    def test_silence_has_a_heartbeat_that_moves_past_what_was_filtered(self):
        entity = self.spawn()
        watch = self.watch(kinds=["KIND_SPAWN"])
        first = next(watch)
        self.hits(entity, 5)
        later = next(response for response in watch if response.last_sequence >= first.last_sequence + 5)
        self.assertEqual((len(first.events), len(later.events)), (0, 0))
        self.assertGreater(later.tick, first.tick)

    def test_a_stalled_watcher_holds_up_nobody_and_is_told_what_it_missed(self):
        self.create(options={"kept_events": 2000, "tick_rate": 120})
        narrow = self.enterContext(connect(self.server.grpc, ("grpc.http2.bdp_probe", 0)))
        stalled = self.watch(backend_pb2_grpc.BackendStub(narrow), after=0)
        heard = list(next(stalled).events)
        keen = events_of(self.watch(after=0, kinds=["KIND_HIT"]))
        entity = self.spawn()
        for batch in range(30):
            self.hits(entity, 1000, cause=f"{batch:060}")
            self.assertEqual({event.name for event in itertools.islice(keen, 1000)}, {f"{batch:060}"})

        with self.assertRaises(grpc.RpcError) as caught:
            for event in events_of(stalled):
                heard.append(event)
        self.assertEqual([event.sequence for event in heard], list(range(1, len(heard) + 1)))
        self.assertEqual(caught.exception.code(), Code.OUT_OF_RANGE)
        self.assertIn(f"too far behind: events {len(heard) + 1} to", caught.exception.details())

    def test_a_closed_room_and_its_successor_are_not_mistaken_for_silence(self):
        first = self.create()
        watch = self.watch(kinds=["KIND_HIT"])
        next(watch)
        self.hits(self.spawn(), 4000)
        self.close()
        heard = []
        with self.refused(Code.ABORTED, "room 'match' has closed"):
            for event in events_of(watch):
                heard.append(event)
        self.assertEqual(len(heard), 4000)

        self.create()
        self.hits(self.spawn(), 10)
        with self.refused(Code.NOT_FOUND, "has closed"):
            next(self.watch(room=first.id, after=3))
        with self.refused(Code.INVALID_ARGUMENT, "room must be the room_id"):
            next(self.watch(room="match", after=3))


class Stopping(Served):
    def busy(self):
        """Calls of each kind that waits for a room, in a room that is slow to tick."""
        self.create(options={"tick_rate": 5})
        watch = self.watch()
        next(watch)
        calls = []
        for _ in range(20):
            calls += [self.backend.Apply.future(pb.ApplyRequest(room=self.room, commands=[{"spawn": {}}])),
                      self.backend.GetEntities.future(pb.GetEntitiesRequest(room=self.room)),
                      self.backend.QueryHits.future(pb.QueryHitsRequest(room=self.room))]
        return watch, calls

    def codes(self, calls):
        wait_for(lambda: all(call.done() for call in calls))
        return [call.code() for call in calls]

    def test_a_closing_room_answers_every_call_truly(self):
        _, calls = self.busy()
        last = self.close()
        codes = self.codes(calls)
        self.assertLessEqual(set(codes), {Code.OK, Code.ABORTED, Code.NOT_FOUND})
        self.assertEqual(codes[::3].count(Code.OK), last.entities)

    def test_a_stopping_server_ends_every_call(self):
        outbox = queue.SimpleQueue()
        self.addCleanup(outbox.put, None)
        outbox.put(pb.UploadBundleRequest(size=100))
        upload = self.backend.UploadBundle.future(iter(outbox.get, None))
        watch, calls = self.busy()
        calls += [self.backend.CreateRoom.future(pb.CreateRoomRequest(name=f"late{number}")) for number in range(20)]
        self.server.terminate()
        self.assertEqual(self.server.wait(PATIENCE), 0)
        self.assertLessEqual(set(self.codes(calls)), {Code.OK, Code.UNAVAILABLE, Code.CANCELLED})
        self.assertNotEqual(self.codes([upload]), [Code.OK])
        with self.refused(Code.UNAVAILABLE, "the server is shutting down"):
            list(watch)


class Ports(unittest.TestCase):
    @staticmethod
    def call(channel, method, request):
        return next(channel.stream_stream(method)(iter([request]), timeout=PATIENCE))

    def offered(self, channel):
        """Whether reflection lists the service, and whether health says SERVING. Their messages are spelt out."""
        name = b"footfall.v1.Backend"
        services = self.call(channel, "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo", b"\x3a\x00")
        try:
            health = self.call(channel, "/grpc.health.v1.Health/Check", b"\x0a" + bytes([len(name)]) + name)
        except grpc.RpcError:
            health = b""
        return name in services, health == b"\x08\x01"

    def test_it_shares_the_players_port_by_default(self):
        with serving(DUMMY) as server, connect(server.grpc) as channel:
            self.assertEqual(self.offered(channel), (True, True))

    def test_a_port_of_its_own_takes_it_off_the_players(self):
        with serving(DUMMY, "--backend-listen", "127.0.0.1:0") as server, connect(server.grpc) as public, \
                connect(server.stdout.readline().removeprefix("listening backend=").strip()) as private:
            self.assertEqual((self.offered(public), self.offered(private)), ((False, False), (True, True)))
            for channel, code in ((public, Code.UNIMPLEMENTED), (private, Code.OK)):
                self.assertEqual(backend_pb2_grpc.BackendStub(channel).ListRooms.future(pb.ListRoomsRequest()).code(), code)


if __name__ == "__main__":
    unittest.main()
