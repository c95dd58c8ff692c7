"""The Backend service of a real server, through generated stubs."""

import concurrent.futures
import contextlib
import itertools
import math
import queue
import subprocess
import tempfile
import unittest
from pathlib import Path

import grpc
from footfall.v1 import backend_pb2 as pb, backend_pb2_grpc, level_pb2, play_pb2, play_pb2_grpc
from grpc import StatusCode as Code
from harness import FOOTFALL, PATIENCE, Player, connect, serving, wait_for

DUMMY = Path(__file__).with_name("dummy.yaml")
Event = pb.RoomEvent
LEVEL = pb.BUNDLE_KIND_LEVEL


def xyz(vector):
    return vector.x, vector.y, vector.z


def events_of(watch):
    return (event for response in watch for event in response.events)


class Served(unittest.TestCase):
    """A server for each test, with the dummy in room `main`."""

    def setUp(self):
        self.server = self.enterContext(serving(DUMMY))
        self.channel = self.enterContext(connect(self.server.grpc))
        self.backend = backend_pb2_grpc.BackendStub(self.channel)
        self.room = "main"

    @contextlib.contextmanager
    def refused(self, code, text):
        with self.assertRaises(grpc.RpcError) as caught:
            yield
        self.assertEqual(caught.exception.code(), code, caught.exception.details())
        self.assertIn(text, caught.exception.details())

    def assert_near(self, actual, expected, within):
        self.assertLess(math.dist(actual, expected), within, f"{actual} is not {expected}")

    def create(self, name="match", **fields):
        room = self.backend.CreateRoom(pb.CreateRoomRequest(name=name, **fields), timeout=PATIENCE)
        self.room = room.id
        return room

    def close(self, **fields):
        return self.backend.CloseRoom(pb.CloseRoomRequest(room=self.room, **fields), timeout=PATIENCE)

    def rooms(self):
        return {room.name: room for room in self.backend.ListRooms(pb.ListRoomsRequest()).rooms}

    def apply(self, *commands, **fields):
        return self.backend.Apply(pb.ApplyRequest(room=self.room, commands=commands, **fields), timeout=PATIENCE)

    def spawn(self, *commands, **position):
        return self.apply({"spawn": {"place": {"position": position}}}, *commands).spawned[0]

    def get(self, **fields):
        return self.backend.GetEntities(pb.GetEntitiesRequest(room=self.room, **fields), timeout=PATIENCE)

    def entity(self, entity, **fields):
        return self.get(entities=[entity], **fields).entities[0]

    def query(self, *queries, **fields):
        return self.backend.QueryHits(pb.QueryHitsRequest(room=self.room, queries=queries, **fields), timeout=PATIENCE)

    def watch(self, backend=None, **fields):
        call = (backend or self.backend).WatchEvents(pb.WatchEventsRequest(**{"room": self.room, **fields}), timeout=PATIENCE)
        self.addCleanup(call.cancel)
        return call

    def join(self, **fields):
        return self.enterContext(Player(self.channel, **{"room": self.room, **fields}))

    def upload(self, data, **first):
        pieces = [pb.UploadBundleRequest(data=data[at:at + 900_000]) for at in range(0, len(data), 900_000)]
        first = pb.UploadBundleRequest(**{"size": len(data), **first})
        return self.backend.UploadBundle(iter([first, *pieces]), timeout=PATIENCE)

    def fetch(self, bundle_hash):
        chunks = play_pb2_grpc.GameStub(self.channel).GetBundle(play_pb2.GetBundleRequest(hash=bundle_hash))
        return b"".join(chunk.data for chunk in chunks)


def floor(height, **fields):
    return level_pb2.Level(format_version=1, gravity=9.81, boxes=[0, height - 0.5, 0, 40, 1, 40, 0, 0, 0, 1],
                           spawns=[0, height, 0, 0], **fields).SerializeToString()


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


class Commands(Served):
    def test_the_answer_names_the_first_tick_that_shows_the_batch(self):
        spectator = self.join(spawns=[])
        applied = self.apply({"spawn": {"place": {"position": {"x": 2}, "yaw": 90}, "player": "guard"}}, {"spawn": {}})
        self.assertEqual(applied.spawned, [1, 2])
        self.assertGreaterEqual(self.get().tick, applied.tick)
        guard = self.entity(1)
        self.assertEqual((xyz(guard.position), guard.yaw, guard.player, guard.connected), ((2, 0, 0), 90, "guard", False))
        self.assertEqual(next(events_of(self.watch(after=0, kinds=["KIND_SPAWN"]))).tick, applied.tick)
        seen = wait_for(lambda: [snapshot.tick for snapshot in spectator.snapshots if snapshot.entities])
        self.assertGreaterEqual(seen[0], applied.tick)

    def test_a_bad_command_undoes_its_batch_and_is_named(self):
        for command, code, text in [
                ({}, Code.INVALID_ARGUMENT, "no action"),
                ({"entity": 99, "remove": {}}, Code.NOT_FOUND, "99"),
                ({"set_parameter": {"name": "Laen"}}, Code.INVALID_ARGUMENT, "did you mean 'Lean'?"),
                ({"set_parameter": {"name": "Lean", "value": math.nan}}, Code.INVALID_ARGUMENT, ""),
                ({"set_trigger": {"name": "Lean"}}, Code.INVALID_ARGUMENT, "'Lean' is no trigger"),
                ({"set_trigger": {"name": "Swign"}}, Code.INVALID_ARGUMENT, "did you mean 'Swing'?"),
                ({"set_variable": {"name": "stamina"}}, Code.INVALID_ARGUMENT, "value needs"),
                ({"set_goal": {"chain": "Reach", "space": 9}}, Code.INVALID_ARGUMENT, "space must be"),
                ({"set_goal": {"chain": "Reach", "rotation": {}}}, Code.INVALID_ARGUMENT, ""),
                ({"teleport": {"yaw": 1}}, Code.INVALID_ARGUMENT, "needs a position"),
                ({"teleport": {"position": {"x": math.inf}}}, Code.INVALID_ARGUMENT, ""),
                ({"kick": {}}, Code.INVALID_ARGUMENT, "either an entity or a player"),
                ({"entity": 5, "spawn": {}}, Code.INVALID_ARGUMENT, "takes no entity")]:
            for expected in (text, "commands[1]: "):
                with self.subTest(command), self.refused(code, expected):
                    self.apply({"spawn": {}}, command)
        with self.refused(Code.INVALID_ARGUMENT, "the most is 16384"):
            self.apply(*[{"spawn": {}}] * 16385)
        self.assertFalse(self.get().entities)

    def test_commands_for_those_who_have_left_can_be_skipped(self):
        stays, goes = self.spawn(), self.spawn()
        lean = {"set_parameter": {"name": "Lean", "value": 0.5}}
        applied = self.apply({"entity": goes, "remove": {}}, {"entity": goes, **lean}, {"kick": {"player": "nobody"}},
                             {"entity": stays, **lean}, skip_missing=True)
        self.assertEqual(applied.skipped, [1, 2])
        self.assertEqual([(each.id, each.parameters["Lean"]) for each in self.get().entities], [(stays, 0.5)])

    def test_settings_are_read_back(self):
        other = self.spawn(x=3)
        home = {"position": {"x": 1, "y": 2, "z": 3}, "yaw": 90}
        entity = self.entity(self.spawn(
            {"teleport": {"position": {"z": -4}, "yaw": -90}},
            {"set_layer_weight": {"layer": "Arms", "weight": 0.25}},
            {"set_speed": {"speed": 0}},
            {"set_override": {"name": "Hasty"}},
            {"set_target": {"target": other}},
            {"set_input": {"move_y": 1, "axes": {"dial": -0.5}}},
            {"set_variable": {"name": "drift", "value": {"vector": {"x": 1, "y": 2}}}},
            {"set_variable": {"name": "home", "value": {"place": home}}},
            {"play": {"state": "Attack", "time": 0.5}}))
        self.assertEqual((xyz(entity.position), entity.yaw), ((0, 0, -4), -90))
        self.assertEqual((entity.layers[1].weight, entity.speed, entity.clip_override, entity.target), (0.25, 0, "Hasty", other))
        self.assertEqual((entity.parameters["Dial"], entity.parameters["Forward"]), (-0.5, 1))
        self.assertEqual((entity.variables["drift"].vector.x, entity.variables["drift"].vector.y), (1, 2))
        self.assertEqual((xyz(entity.variables["home"].place.position), entity.variables["home"].place.yaw), ((1, 2, 3), 90))
        self.assertEqual((entity.layers[0].state, entity.layers[0].tag, entity.layers[0].time), ("Attack", "Busy", 0.5))

    def test_a_cross_fade_starts_where_it_is_told(self):
        fade = {"state": "Walk", "duration": 1, "offset": 0.25, "progress": 0.5}
        layer = self.entity(self.spawn({"set_speed": {"speed": 0}}, {"cross_fade": fade})).layers[0]
        self.assertEqual((layer.state, layer.next, layer.next_time, layer.progress), ("Idle", "Walk", 0.25, 0.5))

    def test_a_variable_gates_a_player_s_action(self):
        player = self.join()
        stamina = lambda value: {"entity": player.entity, "set_variable": {"name": "stamina", "value": {"number": value}}}
        attacks = events_of(self.watch(after=0, kinds=["KIND_STATE_ENTER"], names=["Attack"]))
        self.apply(stamina(0))
        player.press("attack")
        rested = self.apply(stamina(1)).tick
        player.press("attack")
        self.assertGreater(next(attacks).tick, rested)
        with self.refused(Code.FAILED_PRECONDITION, "commands[0]: "):
            self.apply({"entity": player.entity, "set_input": {}})

    def test_a_goal_holds_a_hand_until_it_is_cleared(self):
        goal = (9.8, 1.4, 0.3)
        entity = self.spawn({"set_goal": {"chain": "Reach", "position": dict(zip("xyz", goal))}}, x=10)
        hand = lambda: xyz(self.entity(entity, joints=["RightHand"]).joints["RightHand"].position)
        self.assert_near(hand(), goal, 0.01)
        self.apply({"entity": entity, "clear_goal": {"chain": "Reach"}})
        self.assertGreater(math.dist(hand(), goal), 0.2)

    def test_a_match_reaches_its_place_and_an_impulse_pushes(self):
        pushed = self.spawn({"add_impulse": {"velocity": {"x": -5}}})
        matcher = self.spawn({"play": {"state": "Attack"}}, {"set_speed": {"speed": 0}})
        self.apply({"entity": matcher, "set_speed": {"speed": 1}},
                   {"entity": matcher, "match_target": {"position": {"x": 2, "z": 3}}})
        wait_for(lambda: self.entity(matcher).layers[0].time > 1)
        self.assert_near(xyz(self.entity(matcher).position), (2, 0, 3), 0.01)
        self.assertLess(self.entity(pushed).position.x, -0.1)

    def test_a_match_that_its_own_batch_would_end_is_refused(self):
        match, attack = {"match_target": {"position": {"x": 2}}}, {"play": {"state": "Attack"}}
        base = self.entity(entity := self.spawn()).layers[0].name
        for change in (attack, {"cross_fade": {"state": "Attack", "layer": base, "duration": 1}}):
            for batch in ([{"spawn": {}}, change, match], [{"spawn": {}}, {"entity": entity, **change}, {"entity": entity, **match}]):
                with self.subTest(batch), self.refused(Code.FAILED_PRECONDITION, "commands[2]: match target: the change to 'Attack'"):
                    self.apply(*batch)
        self.assertEqual(self.entity(entity).layers[0].state, "Idle")
        # Another layer's change, or another entity's, ends no match.
        self.spawn({"play": {"state": "Aim", "time": 0}}, {"play": {"state": "Aim", "layer": "Arms"}}, match)
        self.spawn(attack, {"entity": entity, **match}, {"spawn": {}}, match)

    def test_a_kicked_player_is_told_why(self):
        ann, bob = self.join(player="ann"), self.join()
        self.apply({"kick": {"player": "ann", "reason": "idle"}}, {"entity": bob.entity, "kick": {"reason": "rude"}})
        for player, reason in ((ann, "idle"), (bob, "rude")):
            self.assertEqual(player.ended()[0], Code.PERMISSION_DENIED)
            self.assertIn(reason, player.ended()[1])
        self.assertFalse(self.get().entities)


class Retries(Served):
    def race(self, call):
        with concurrent.futures.ThreadPoolExecutor(8) as pool:
            answers = list(pool.map(lambda _: call(), range(8)))
        self.assertEqual([*answers, call()], [answers[0]] * 9)

    def test_racing_copies_of_a_batch_apply_once(self):
        self.create(options={"tick_rate": 5})
        axes = {"set_input": {"axes": {"dial": 1, "a": 1, "b": 1, "c": 1}}}  # A map has no set order.
        self.race(lambda: self.apply({"spawn": {}}, axes, request_id="one"))
        self.room = "match"
        self.assertEqual(self.apply({"spawn": {}}, axes, request_id="one").spawned, [1])
        with self.refused(Code.INVALID_ARGUMENT, "a different request"):
            self.apply({"spawn": {}}, request_id="one")
        self.assertEqual(len(self.get().entities), 1)

    def test_a_caller_that_gave_up_can_ask_again(self):
        self.create(options={"tick_rate": 5})
        request = pb.ApplyRequest(room=self.room, commands=[{"spawn": {}}], request_id="one")
        with contextlib.suppress(grpc.RpcError):
            self.backend.Apply(request, timeout=0.05)
        self.assertEqual(self.backend.Apply(request).spawned, [1])
        self.assertEqual(len(self.get().entities), 1)

    def test_a_refusal_uses_up_no_id_and_each_room_has_its_own(self):
        with self.refused(Code.NOT_FOUND, "ogre"):
            self.apply({"spawn": {"character": "ogre"}}, request_id="one")
        self.apply({"spawn": {}}, request_id="one")
        self.create()
        self.apply({"spawn": {}}, request_id="one")
        self.assertEqual([room.entities for room in self.rooms().values()], [1, 1])

    def test_a_room_is_created_once_even_if_it_has_closed_since(self):
        self.race(lambda: self.create(request_id="one"))
        with self.refused(Code.INVALID_ARGUMENT, "a different request"):
            self.create("other", request_id="one")
        closed = self.close()
        self.assertEqual(self.create(request_id="one").id, closed.id)
        self.assertEqual(list(self.rooms()), ["main"])


class Reading(Served):
    def test_pages_give_each_entity_once(self):
        ids = list(self.apply(*[{"spawn": {}}] * 1100).spawned)
        for joints in ([], ["*"]):
            pages = [self.get(joints=joints)]
            while pages[-1].next_page_token:
                pages.append(self.get(joints=joints, page_token=pages[-1].next_page_token))
            self.assertGreater(len(pages), 1)
            self.assertEqual([entity.id for page in pages for entity in page.entities], ids)
            self.assertEqual("Hips" in pages[-1].entities[0].joints, bool(joints))

    def test_what_is_not_there_is_refused(self):
        entity = self.spawn()
        self.assertEqual([each.id for each in self.get(entities=[9, entity, entity], skip_missing=True).entities], [entity])
        for call, code, text in [
                (lambda: self.get(entities=[9]), Code.NOT_FOUND, "no entity 9"),
                (lambda: self.get(joints=["Haed"]), Code.INVALID_ARGUMENT, "did you mean 'Head'?"),
                (lambda: self.get(page_token="x"), Code.INVALID_ARGUMENT, "page_token"),
                (lambda: self.get(joints_tick=1e9), Code.OUT_OF_RANGE, "not kept"),
                (lambda: self.query(tick=-1), Code.OUT_OF_RANGE, "not kept"),
                (lambda: self.query(tick=math.nan), Code.INVALID_ARGUMENT, "not a number"),
                (lambda: self.query(viewer=9), Code.NOT_FOUND, "no entity 9"),
                (lambda: self.query({}), Code.INVALID_ARGUMENT, "queries[0]: it needs a ray"),
                (lambda: self.query({"ray": {}}), Code.INVALID_ARGUMENT, "queries[0]: "),
                (lambda: self.query(*[{}] * 257), Code.INVALID_ARGUMENT, "the most is 256")]:
            with self.subTest(text), self.refused(code, text):
                call()

    def test_a_rewound_ray_hits_a_runner_where_they_were(self):
        runner = self.spawn({"set_override": {"name": "Hasty"}}, {"play": {"state": "Walk"}})

        def shots():
            """Nothing if the machine was so slow that the tick is gone."""
            then = wait_for(lambda: (now := self.get()).entities[0].position.z > 3 and now.tick) - 9.5
            try:
                head = self.entity(runner, joints=["Head"], joints_tick=then).joints["Head"].position
                ray = {"ray": {"origin": {"x": -10, "y": head.y + 0.08, "z": head.z}, "direction": {"x": 1}}}
                return self.query(ray, tick=then), self.query(ray), self.query(ray, tick=then, viewer=runner)
            except grpc.RpcError as error:
                self.assertEqual(error.code(), Code.OUT_OF_RANGE)

        rewound, present, own = (answer.results[0].contacts for answer in wait_for(shots))
        self.assertEqual((rewound[0].entity, rewound[0].hitbox), (runner, "Head"))
        self.assertAlmostEqual(rewound[0].distance, 9.9, delta=0.15)
        self.assertEqual((len(present), len(own)), (0, 0))

    def test_sweeps_overlaps_and_the_level(self):
        far, near = self.spawn(z=8), self.spawn(z=5)
        past = {"origin": {"x": 1, "y": 1.2}, "direction": {"z": 1}}
        ray, sweep, short, capsule, sphere, ground = (result.contacts for result in self.query(
            {"ray": past},
            {"sweep": {"ray": past, "radius": 1}},
            {"sweep": {"ray": {**past, "length": 2}, "radius": 1}},
            {"overlap": {"start": {"y": 1, "z": 5}, "end": {"y": 1, "z": 7}, "radius": 2}},
            {"overlap": {"start": {"y": 1, "z": 8}, "radius": 1}},
            {"ray": {"origin": {"y": 3}, "direction": {"y": -4}}}).results)
        self.assertEqual([[contact.entity for contact in found] for found in (ray, sweep, short, capsule, sphere, ground)],
                         [[], [near], [], [near, far], [far], [0]])
        self.assert_near((ground[0].distance, *xyz(ground[0].normal)), (3, 0, 1, 0), 1e-6)

    def test_without_a_tick_a_player_s_own_view_is_used(self):
        player = self.join()
        wait_for(lambda: len(player.snapshots) > 10)

        def lag():
            player.hold(view_tick=player.snapshots[-1].tick - 2)
            now = self.get().tick
            return now - self.query(viewer=player.entity).tick

        wait_for(lambda: lag() > 1)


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
