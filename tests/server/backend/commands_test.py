"""Batches of commands, their retries, and reading what they did."""

import concurrent.futures
import contextlib
import math
import unittest

import grpc
from footfall.v1 import backend_pb2 as pb
from grpc import StatusCode as Code
from harness import wait_for
from served import Served, events_of, xyz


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


if __name__ == "__main__":
    unittest.main()
