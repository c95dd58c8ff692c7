"""Uploading bundles, and opening and closing rooms."""

import math
import queue
import subprocess
import tempfile
import unittest
from pathlib import Path

from footfall.v1 import backend_pb2 as pb
from grpc import StatusCode as Code
from harness import FOOTFALL, wait_for
from served import DUMMY, LEVEL, Served, floor


class Bundles(Served):
    def imported(self, character):
        file = Path(self.enterContext(tempfile.TemporaryDirectory())) / "hero.ffb"
        subprocess.run([FOOTFALL, "import", character, "-o", file], check=True, capture_output=True)
        return file.read_bytes()

    def names(self):
        return [bundle.name for bundle in self.backend.ListBundles(pb.ListBundlesRequest()).bundles]

    def test_an_uploaded_character_is_played_and_fetched_with_no_restart(self):
        data = self.imported("mannequin")
        stored = self.upload(data)
        self.assertEqual((stored.name, stored.size), ("mannequin", len(data)))
        self.create(characters=["mannequin", "dummy"])
        characters = self.join().welcome.characters
        self.assertEqual([character.name for character in characters], ["mannequin", "dummy"])
        self.assertEqual(self.fetch(stored.hash), data)

    def test_a_level_of_over_4_mib_is_stood_on(self):
        data = floor(3, vertices=[number % 7 for number in range(600_000)])
        self.assertGreater(len(data), 4 << 20)
        stored = self.upload(data, kind=LEVEL, name="big")
        self.assertEqual(self.create(level="big").level_hash, stored.hash)
        self.assertAlmostEqual(self.entity(self.join().entity).position.y, 3, delta=0.02)
        self.assertEqual(self.fetch(stored.hash), data)

    def test_an_open_room_keeps_a_bundle_that_is_replaced_and_deleted(self):
        old = self.upload(floor(1), kind=LEVEL, name="yard")
        self.create("old", level="yard")
        new = self.upload(floor(2), kind=LEVEL, name="yard")
        self.create("new", level="yard")
        self.backend.DeleteBundle(pb.DeleteBundleRequest(kind=LEVEL, name="yard"))
        self.assertNotIn("yard", self.names())
        self.assertEqual([self.rooms()[name].level_hash for name in ("old", "new")], [old.hash, new.hash])
        self.assertEqual(self.fetch(old.hash), floor(1))
        with self.refused(Code.NOT_FOUND, "unknown level 'yard'"):
            self.backend.DeleteBundle(pb.DeleteBundleRequest(kind=LEVEL, name="yard"))

    def test_a_bad_upload_is_refused_and_stores_nothing(self):
        before, good, level = self.names(), self.imported(DUMMY), floor(0)
        damaged = good[:-9] + bytes([good[-9] ^ 1]) + good[-8:]
        for data, first, text in [
                (damaged, {"name": "x"}, "damaged"),
                (b"model: mannequin", {"name": "x"}, "bundle"),
                (good, {"name": "x", "kind": LEVEL}, "level"),
                (floor(0, triangles=[0, 1, 2]), {"name": "x", "kind": LEVEL}, "vert"),
                (level, {"kind": LEVEL}, "a level needs a name"),
                (level, {"kind": 7, "name": "x"}, "kind must be"),
                (good, {"name": "../x"}, "must start with a letter"),
                (good, {"name": "x", "size": 0}, "needs the size"),
                (good, {"name": "x", "size": 10}, "more than the 10 bytes"),
                (level, {"name": "x", "kind": LEVEL, "size": len(level) + 1}, f"ended after {len(level)} of")]:
            with self.subTest(text), self.refused(Code.INVALID_ARGUMENT, text):
                self.upload(data, **first)
        with self.refused(Code.RESOURCE_EXHAUSTED, "the most is 128 MiB"):
            self.upload(b"", size=(128 << 20) + 1)
        with self.refused(Code.RESOURCE_EXHAUSTED, "larger than max"):
            self.backend.UploadBundle(iter([pb.UploadBundleRequest(size=2 << 20, data=bytes(2 << 20))]))
        with self.refused(Code.INVALID_ARGUMENT, "no request"):
            self.backend.UploadBundle(iter([]))
        self.assertEqual(self.names(), before)

    def test_unfinished_uploads_share_a_budget_and_give_it_back(self):
        outboxes = [queue.SimpleQueue() for _ in range(4)]
        calls = [self.backend.UploadBundle.future(iter(outbox.get, None)) for outbox in outboxes]
        for outbox in outboxes:
            self.addCleanup(outbox.put, None)
            outbox.put(pb.UploadBundleRequest(size=128 << 20))
        last = wait_for(lambda: [call for call in calls if call.done()])[0]
        self.assertEqual(last.code(), Code.RESOURCE_EXHAUSTED)
        for call in calls:
            call.cancel()
        ask = lambda: self.backend.UploadBundle.future(iter([pb.UploadBundleRequest(size=128 << 20)]))
        wait_for(lambda: "ended after 0" in ask().details())


class Rooms(Served):
    def test_a_room_has_what_was_asked_for(self):
        options = {"tick_rate": 60, "capacity": 2, "view_radius": 7, "grace_seconds": 3, "push_apart": True,
                   "byte_budget": 0, "kept_events": 50}
        self.assertEqual(self.create(options=options).options, pb.RoomOptions(**options))
        welcome = self.join(room="match").welcome
        self.assertEqual((welcome.room, welcome.tick_rate, welcome.view_radius, welcome.byte_budget), ("match", 60, 7, 0))
        self.spawn()
        rooms = self.rooms()
        self.assertEqual([(room.entities, room.streams) for room in rooms.values()], [(0, 0), (2, 1)])
        with self.refused(Code.RESOURCE_EXHAUSTED, "full"):
            self.spawn()
        self.assertEqual(self.create("plain").options, rooms["main"].options)

    def test_a_bad_request_opens_nothing(self):
        for fields, code, text in [
                ({"name": "main"}, Code.ALREADY_EXISTS, "open already"),
                ({"name": ""}, Code.INVALID_ARGUMENT, "must start with"),
                ({"name": "a/b"}, Code.INVALID_ARGUMENT, "must start with"),
                ({"name": "a" * 129}, Code.INVALID_ARGUMENT, "the most is 128"),
                ({"characters": ["dumy"]}, Code.NOT_FOUND, "did you mean 'dummy'?"),
                ({"characters": ["dummy"] * 2}, Code.INVALID_ARGUMENT, "two characters"),
                ({"level": "é" * 20_000}, Code.NOT_FOUND, "unknown level 'éé"),
                ({"options": {"tick_rate": 0}}, Code.INVALID_ARGUMENT, "from 5 to 240"),
                ({"options": {"capacity": 0}}, Code.INVALID_ARGUMENT, "options.capacity"),
                ({"options": {"kept_events": 1 << 30}}, Code.INVALID_ARGUMENT, "options.kept_events"),
                ({"options": {"view_radius": math.nan}}, Code.INVALID_ARGUMENT, "view radius"),
                ({"options": {"grace_seconds": -1}}, Code.INVALID_ARGUMENT, "grace")]:
            with self.subTest(text), self.refused(code, text):
                self.create(**fields)
        with self.refused(Code.INVALID_ARGUMENT, "not a footfall.v1.CreateRoomRequest"):
            self.channel.unary_unary("/footfall.v1.Backend/CreateRoom")(b"\xff\xff")
        self.assertEqual(list(self.rooms()), ["main"])

    def test_closing_tells_players_why_and_frees_the_name_but_not_the_id(self):
        first = self.create()
        player = self.join()
        wait_for(lambda: player.snapshots)
        self.assertEqual(self.close(reason="time is up").entities, 1)
        self.assertEqual(player.ended(), (Code.ABORTED, "room 'match' has closed: time is up"))
        self.assertNotEqual(self.create().id, first.id)
        self.room = first.id
        for call in (self.apply, self.get, self.query, self.close, self.join):
            with self.refused(Code.NOT_FOUND, "has closed"):
                call()
        self.assertIn("match", self.rooms())

    def test_the_most_rooms_are_listed_in_pages_and_one_more_is_refused(self):
        names = [f"{number:0128}" for number in range(4095)]
        for name in names:
            self.create(name, options={"tick_rate": 5})
        with self.refused(Code.RESOURCE_EXHAUSTED, "4096 rooms are open"):
            self.create()
        first = self.backend.ListRooms(pb.ListRoomsRequest())
        rest = self.backend.ListRooms(pb.ListRoomsRequest(page_token=first.next_page_token))
        self.assertEqual([room.name for room in [*first.rooms, *rest.rooms]], [*names, "main"])
        self.assertEqual(rest.next_page_token, "")
        self.assertEqual(self.backend.Apply.future(pb.ApplyRequest(room="mian")).details(), "unknown room 'mian'")

    def test_a_join_with_no_room_never_lands_in_someone_s_match(self):
        self.close()
        self.create()
        with self.refused(Code.NOT_FOUND, "unknown room 'main'"):
            self.join(room="")


if __name__ == "__main__":
    unittest.main()
