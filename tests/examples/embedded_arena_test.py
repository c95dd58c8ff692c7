"""The C++ arena, run as its user would. The arguments are the programs arena_bout and arena_serve."""

import math
import re
import subprocess
import sys
import unittest

import grpc
from harness import PATIENCE, ROOT, Player, connect, wait_for

BOUT, SERVE = sys.argv[1:3]
FIGHTER = ROOT / "examples/arena/fighter.yaml"


class Bout(unittest.TestCase):
    def test_two_shots_wound_and_four_punches_kill(self):
        said = subprocess.run([BOUT, FIGHTER], capture_output=True, text=True, check=True, timeout=PATIENCE).stdout
        self.assertEqual(re.sub(r"Fist to the \w+", "Fist", said).splitlines(), [
            "Red takes a Shot to the Head: 50 left",
            "Red takes a Shot to the Chest: 30 left",
            "Blue takes a Fist: 75 left",
            "Blue takes a Fist: 50 left",
            "Blue takes a Fist: 25 left",
            "Blue takes a Fist: 0 left",
            "Blue is down",
            "Blue is back",
        ])

    def test_a_missing_file_is_named(self):
        result = subprocess.run([BOUT, "nowhere.yaml"], capture_output=True, text=True, timeout=PATIENCE)
        self.assertEqual(result.returncode, 1)
        self.assertIn("nowhere.yaml", result.stderr)


class Served(unittest.TestCase):
    def setUp(self):
        server = subprocess.Popen([SERVE, FIGHTER, "127.0.0.1:0"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.enterContext(server)
        self.channel = self.enterContext(connect(server.stdout.readline().removeprefix("listening grpc=").strip()))

    def test_a_player_is_shot_flinches_dies_and_comes_back(self):
        with Player(self.channel, player="ada") as ada, Player(self.channel, player="bob") as bob:
            wait_for(lambda: bob.snapshots and ada.snapshots and len(ada.snapshots[-1].entities) == 2)
            health = [parameter.name for parameter in ada.welcome.characters[0].parameters].index("Health")

            def seen(player):
                return next(entity for entity in ada.snapshots[-1].entities if entity.id == player.entity)

            def entered():
                return [event.name for snapshot in ada.snapshots for event in snapshot.events
                        if event.entity == bob.entity and event.kind == event.KIND_STATE_ENTER]

            for left in (80, 60, 40, 20, 0):
                wait_for(lambda: seen(bob).layers[0].state == 0 and not seen(bob).layers[0].HasField("next"))
                # Ada stands at the origin, with her eyes 1.6 m up, and aims at the belly.
                target = seen(bob).position
                ada.press("shoot", look=math.degrees(math.atan2(target.x, target.z)),
                          pitch=-math.degrees(math.atan2(0.55, math.hypot(target.x, target.z))))
                wait_for(lambda: any(entity.id == bob.entity and entity.parameters[health] == left
                                     for snapshot in ada.snapshots for entity in snapshot.entities))
            wait_for(lambda: "Dead" in entered() and seen(bob).parameters[health] == 100)
            self.assertEqual([name for name in entered() if name != "Move"], ["Flinch"] * 4 + ["Dead"])
            self.assertEqual([(hit.attacker, hit.victim, hit.cause) for snapshot in ada.snapshots for hit in snapshot.hits],
                             [(ada.entity, bob.entity, "Shot")] * 5)

    def test_the_join_hook_refuses_a_gang(self):
        with self.assertRaises(grpc.RpcError) as refusal:
            Player(self.channel, spawns=({}, {}))
        self.assertEqual(refusal.exception.details(), "one fighter each")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
