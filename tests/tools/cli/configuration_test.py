"""A configuration file, FOOTFALL_* variables, and `serve --check`."""

import re
import shutil
import socket
import tempfile
import unittest
from pathlib import Path

from harness import ROOT, Player, connect, footfall, serving


class Configuration(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.file = self.folder / "server.yaml"

    def check(self, text, *flags, **env):
        self.file.write_text(text)
        return footfall("serve", "--check", "--config", self.file, *flags, env=env)

    def test_a_flag_outranks_a_variable_and_that_the_file(self):
        self.file.write_text("rate: 10\nview_radius: 11\nroom: filed\n")
        env = {"FOOTFALL_CONFIG": str(self.file), "FOOTFALL_RATE": "20", "FOOTFALL_VIEW_RADIUS": "22"}
        with serving("--rate", "040", env=env) as server, connect(server.grpc) as channel, Player(channel) as player:
            self.assertEqual((player.welcome.tick_rate, player.welcome.view_radius, player.welcome.room), (40, 22, "filed"))
        said = footfall("serve", "--check", "--rate", 40, env=env).stdout
        for line in ("rate: 40  (flag)", "view_radius: 22  (FOOTFALL_VIEW_RADIUS)", f"room: filed  ({self.file}:3)"):
            self.assertIn(line, said)

    def test_a_switch_can_be_turned_off_again(self):
        exposed = "listen: 0.0.0.0:0\nallow_anyone: true\n"
        self.assertEqual(self.check(exposed).returncode, 0)
        self.assertIn("anyone could join", self.check(exposed, FOOTFALL_ALLOW_ANYONE="false").stderr)
        self.assertIn("anyone could join", self.check(exposed, "--allow-anyone=false").stderr)

    def test_paths_are_from_the_file_whatever_their_slashes_and_case_and_lists_are_lists(self):
        (self.folder / "Héros").mkdir()
        hero = shutil.copy(ROOT / "tests/versions/1/hero.yaml", self.folder / "Héros")
        result = self.check("characters: [mannequin, 'Héros\\HERO.yaml']\nlevel: demo\nrecord: tapes\n")
        self.assertIn(f"characters: mannequin, {hero}  (", result.stdout, result.stderr)
        self.assertIn(f"record: {self.folder}/tapes  (", result.stdout)
        self.assertFalse((self.folder / "tapes").exists())
        self.assertRegex(self.check("{}", FOOTFALL_CHARACTERS=f"{hero}, mannequin").stderr, "(?s)Hero: .*mannequin: ")

    def test_a_secret_in_the_environment_outranks_the_file_s_and_is_not_shown(self):
        key = footfall("key").stdout
        result = self.check("key_file: absent.txt\n", FOOTFALL_KEYS=key)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertIn("secrets: not shown  (FOOTFALL_KEYS)", result.stdout)
        self.assertNotIn(key.split()[-1], result.stdout + result.stderr)

    def test_mistakes_are_named_with_their_place(self):
        for text, env, words in [
            ("\nview-radius: 3", {}, "server.yaml:2:1: unknown setting 'view-radius'; did you mean 'view_radius'?"),
            ("rate: 500", {}, "server.yaml:1:7: rate: '500' is not a number from 5 to 240"),
            ("rate: 29.5", {}, "rate: '29.5' is not a whole number"),
            ("rate: [1, 2]", {}, "server.yaml:1:7"),
            ("rate:", {}, "server.yaml:1:1"),
            ("- rate", {}, "server.yaml:1:1"),
            ("push_apart: perhaps", {}, "push_apart: 'perhaps' is not true or false"),
            ("log_format: xml", {}, "xml not in {json,text}"),
            ("version: 2", {}, "reads up to version 1"),
            ("characters: absent.yaml", {}, "absent.yaml: no such file"),
            ("characters: [mannequin, mannequin]", {}, "two characters are named"),
            ("key_file: absent.txt", {}, "absent.txt"),
            ("record: server.yaml/tapes", {}, "cannot record in"),
            ("allow_origin: game.example", {}, "game.example"),
            ("listen: :7470\nhttp: :7470", {}, "127.0.0.1:7470 is given to two listeners"),
            ("no_room: true", {"FOOTFALL_ROOM": "lobby"}, "a room is named (FOOTFALL_ROOM), and no_room is set ("),
            ("{}", {"FOOTFALL_LISTEN": "7470"}, "FOOTFALL_LISTEN: '7470' is not HOST:PORT"),
            ("{}", {"FOOTFALL_ROOM": ""}, "FOOTFALL_ROOM: it is empty"),
        ]:
            with self.subTest(text=text, env=env):
                result = self.check(text, **env)
                self.assertEqual((result.returncode, result.stdout), (1, ""))
                self.assertIn(words, result.stderr)

    def test_a_misspelt_variable_gets_a_warning_and_another_program_s_does_not(self):
        result = self.check("{}", FOOTFALL_VIEW_RADUIS="3", FOOTFALL_SERVICE_HOST="10.0.0.1", FOOTFALL_PORT="tcp://10.0.0.1:1")
        self.assertEqual(re.findall("warning (.*)", result.stderr), ["FOOTFALL_VIEW_RADUIS is not read; did you mean FOOTFALL_VIEW_RADIUS?"])
        self.assertIn("did you mean FOOTFALL_DRAIN?", self.check("{}", FOOTFALL_DRAIN_SECONDS="5").stderr)

    def test_checking_needs_no_port_so_it_runs_beside_the_server(self):
        with socket.create_server(("127.0.0.1", 0)) as taken:
            self.assertEqual(self.check(f"listen: 127.0.0.1:{taken.getsockname()[1]}").returncode, 0)

    def test_the_manual_s_example_is_good(self):
        example = re.search(r"```yaml\n(.*?)```", (ROOT / "docs/operations.md").read_text(), re.DOTALL)[1]
        shutil.copy(ROOT / "tests/versions/1/hero.ffb", self.folder)
        footfall("key", "-o", self.folder / "keys.txt")
        self.assertIn("The configuration is good", self.check(example).stdout)


if __name__ == "__main__":
    unittest.main()
