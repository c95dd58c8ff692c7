"""Two real players fight in the arena, while examples/arena/arena.py runs the game."""

import itertools
import os
import secrets
import signal
import subprocess
import sys
import unittest

from footfall.v1 import backend_pb2 as pb, backend_pb2_grpc
from grpc import StatusCode
from harness import PATIENCE, ROOT, Player, connect, serving, wait_for

ARENA = ROOT / "examples/arena"


def seen(player, entity):
    """The health and the state of an entity in each of a player's snapshots, with no repeats."""
    character = player.welcome.characters[0]
    health = [parameter.name for parameter in character.parameters].index("Health")
    history = []
    for snapshot in list(player.snapshots):
        for each in snapshot.entities:
            layer = each.layers[0]
            now = (each.parameters[health], character.layers[0].states[layer.next if layer.HasField("next") else layer.state])
            if each.id == entity and history[-1:] != [now]:
                history.append(now)
    return history


class Arena(unittest.TestCase):
    def test_a_fighter_is_shot_punched_to_death_and_comes_back(self):
        secret = {"FOOTFALL_BACKEND_SECRET": secrets.token_hex(32)}
        server = self.enterContext(serving(ARENA / "fighter.yaml", env=secret))
        game = self.enterContext(subprocess.Popen([sys.executable, "-B", ARENA / "arena.py", server.grpc], text=True,
                                                  stdout=subprocess.PIPE, env={**os.environ, **secret, "no_grpc_proxy": "127.0.0.1"}))
        self.addCleanup(game.kill)
        self.assertEqual(game.stdout.readline(), "The arena is open\n")

        channel = self.enterContext(connect(server.grpc))
        backend = backend_pb2_grpc.BackendStub(channel)
        metadata = [("authorization", "Bearer " + secret["FOOTFALL_BACKEND_SECRET"])]
        red, blue = (self.enterContext(Player(channel, room="arena", player=name)) for name in ("Red", "Blue"))

        def face_off(distance):
            """Waits until both stand ready, that far apart, and have done for longer than anyone can rewind."""
            wait_for(lambda: all(seen(red, each.entity)[-1:] and seen(red, each.entity)[-1][1] == "Move" for each in (red, blue)))
            tick = backend.Apply(pb.ApplyRequest(room="arena", commands=[
                {"entity": red.entity, "teleport": {"position": {"x": 9}, "yaw": 0}},
                {"entity": blue.entity, "teleport": {"position": {"x": 9, "z": distance}, "yaw": 180}},
            ]), metadata=metadata).tick
            wait_for(lambda: red.snapshots[-1].tick > tick + red.welcome.tick_rate)

        def strike(button, distance, health, **aim):
            face_off(distance)
            red.press(button, view_tick=red.snapshots[-1].tick, **aim)
            wait_for(lambda: health in dict(seen(red, blue.entity)))
            return game.stdout.readline()

        self.assertEqual(strike("shoot", 6, 50, pitch=0.5), "Blue takes a Shot to the Head: 50 left\n")
        self.assertEqual(strike("shoot", 6, 30, pitch=-2.5), "Blue takes a Shot to the Chest: 30 left\n")
        self.assertRegex(strike("attack", 1.6, 5), r"Blue takes a Fist to the \w+: 5 left")
        self.assertRegex(strike("attack", 1.6, 0), r"Blue takes a Fist to the \w+: 0 left")
        self.assertEqual([game.stdout.readline() for _ in range(2)], ["Blue is down\n", "Blue is back\n"])

        wait_for(lambda: seen(blue, blue.entity)[-1] == (100, "Move"))
        history = seen(blue, blue.entity)
        self.assertEqual([health for health, _ in itertools.groupby(health for health, _ in history)], [100, 50, 30, 5, 0, 100])
        self.assertEqual({(health > 0, state) for health, state in history}, {(True, "Move"), (True, "Flinch"), (False, "Dead")})
        self.assertEqual({health for health, _ in seen(blue, red.entity)}, {100})

        # Two hits in one tick both count.
        hit = {"entity": blue.entity, "report_hit": {"hitbox": "Chest", "cause": "Shot"}}
        backend.Apply(pb.ApplyRequest(room="arena", commands=[hit, hit]), metadata=metadata)
        self.assertEqual([game.stdout.readline().split(": ")[1] for _ in range(2)], ["80 left\n", "60 left\n"])
        wait_for(lambda: seen(blue, blue.entity)[-1][0] == 60)

        code, reason = Player(channel, room="arena", spawns=[{}, {}]).ended()
        self.assertEqual(code, StatusCode.PERMISSION_DENIED)
        self.assertIn("one fighter each", reason)

        game.send_signal(signal.SIGTERM)
        self.assertEqual(game.wait(PATIENCE), 0)
        self.assertEqual(red.ended(), (StatusCode.ABORTED, "room 'arena' has closed: the game is over"))


if __name__ == "__main__":
    unittest.main()
