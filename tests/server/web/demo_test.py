"""`footfall demo`, played as its page plays it."""

import contextlib
import math
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from browser import Player, fetch
from footfall.v1 import play_pb2
from harness import FOOTFALL, PATIENCE, wait_for

INVALID_ARGUMENT, PERMISSION_DENIED = 4003, 4007


@contextlib.contextmanager
def demo(*arguments, program=FOOTFALL):
    command = [program, "demo", "--listen", "127.0.0.1:0", *map(str, arguments)]
    with tempfile.NamedTemporaryFile() as log, \
            subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True) as server:
        try:
            server.log = lambda: Path(log.name).read_text()
            listening = re.fullmatch(r"listening grpc=\S+ http=(\S+)\n", server.stdout.readline())
            assert listening, server.log()
            server.http = listening[1]
            yield server
            server.terminate()
            assert server.wait(PATIENCE) == 0, server.log()
        finally:
            server.kill()


def aim_at(shooter, point):
    """The look and pitch that put a point under the crosshair, which is 1.55 m up and 0.5 m to the right."""
    x, y, z = point[0] - shooter.x, point[1] - shooter.y - 1.55, point[2] - shooter.z
    distance = math.hypot(x, z)
    return {"look": math.degrees(math.atan2(x, z) + math.asin(0.5 / distance)),
            "pitch": math.degrees(math.atan2(y, math.sqrt(distance ** 2 - 0.25)))}


class Demo(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_a_shot_hits_the_limb_under_the_crosshair_and_all_in_view_hear_of_it(self):
        with demo("--bots", 0, "--level", "flat") as server, Player(server) as shooter, Player(server) as victim, \
                Player(server, spawns=[], snapshot_interval=30) as slow, Player(server, view=play_pb2.VIEW_OWN) as blind:
            root = shooter.see(victim.entity).position
            aim = aim_at(shooter.see().position, (root.x, root.y + 1.66, root.z))
            shooter.hold("aim", **aim)
            shooter.see(condition=lambda entity: shooter.state(entity, 1) == "Aim")
            shooter.hold("aim", "shoot", **aim)
            hit = shooter.until(lambda snapshot: snapshot.hits)[0]
            self.assertEqual((hit.attacker, hit.victim, hit.cause), (shooter.entity, victim.entity, "Rifle"))
            self.assertEqual(shooter.character.hitboxes[hit.hitbox].name, "Head")
            self.assertAlmostEqual(hit.point.y, 1.66, delta=0.02)
            shooter.see(victim.entity, lambda entity: shooter.state(entity) == "Flinch")

            # These have read nothing so far, so the server has skipped their snapshots.
            for watcher in (victim, slow):
                self.assertEqual(watcher.until(lambda snapshot: snapshot.hits)[0], hit)
            blind.until(lambda snapshot: snapshot.tick > hit.tick)
            self.assertFalse(any(snapshot.hits for snapshot in blind.snapshots))

    def test_a_character_with_no_controls_is_driven_by_hand_among_mannequins(self):
        file = self.folder / "statue.yaml"
        file.write_text("model: mannequin\nclips: {Idle: Idle, Walk: Walk}\nparameters: {Go: bool}\nstates:\n"
                        "  Idle: {clip: Idle, transitions: [{to: Walk, when: Go}]}\n  Walk: {clip: Walk}\n")
        with demo(file, "--bots", 2, "--level", "flat") as server, Player(server) as player:
            self.assertEqual([character.name for character in player.welcome.characters], ["statue", "mannequin-bot"])
            self.assertTrue(player.welcome.may_set_parameters)
            bot = player.until(lambda snapshot: [seen.entity for seen in snapshot.appeared if seen.character == 1])[0]
            player.see(bot, lambda entity: entity.displacement.z != 0)
            player.send(parameters=[{"entity": player.entity, "parameter": player.parameter("Go"), "value": 1}])
            player.see(condition=lambda entity: player.state(entity) == "Walk")

            player.send(parameters=[{"entity": bot, "value": 1}])
            self.assertEqual(player.ended()[0], PERMISSION_DENIED)
            for change in ({"parameter": 1}, {"value": math.nan}):
                with Player(server) as other:
                    other.send(parameters=[{"entity": other.entity, **change}])
                    self.assertEqual(other.ended()[0], INVALID_ARGUMENT)

    def test_a_list_of_clips_gains_a_trigger_for_each(self):
        file = self.folder / "clips.yaml"
        file.write_text("model: mannequin\nclips: {Idle: Idle, Crouch: Crouch}\n")
        with demo(file, "--bots", 0) as server, Player(server) as player:
            player.send(parameters=[{"entity": player.entity, "parameter": player.parameter("Crouch"), "value": 1}])
            player.see(condition=lambda entity: player.state(entity) == "Crouch")

    def test_no_controls_frees_a_parameter_that_a_rule_writes(self):
        with demo("--bots", 0) as server, Player(server) as player:
            self.assertTrue(player.character.parameters[player.parameter("Aiming")].controlled)
        with demo("--bots", 0, "--no-controls") as server, Player(server) as player:
            self.assertFalse(any(parameter.controlled for parameter in player.character.parameters))
            player.send(parameters=[{"entity": player.entity, "parameter": player.parameter("Aiming"), "value": 1}])
            player.see(condition=lambda entity: player.state(entity, 1) == "Aim")

    def test_the_page_is_found_as_built_and_as_installed_or_its_lack_is_explained(self):
        (self.folder / "bin").mkdir()
        program = shutil.copy(FOOTFALL, self.folder / "bin")
        with demo("--bots", 0, program=program) as server:
            wait_for(lambda: "built without its page" in server.log())
            self.assertIn(b"built without its page", fetch(server, "/").body)
        for place in ("share/footfall/web", "bin/web"):
            (self.folder / place).mkdir(parents=True)
            (self.folder / place / "index.html").write_text(place)
            with demo("--bots", 0, program=program) as server:
                wait_for(lambda: f"Open http://{server.http}/" in server.log())
                self.assertEqual(fetch(server, "/").body.decode(), place)


if __name__ == "__main__":
    unittest.main()
