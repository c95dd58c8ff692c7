"""`footfall key`, `footfall token`, and what stops `footfall serve` from starting."""

import base64
import hmac
import json
import time
import unittest

from fixture import WithSecrets, encode
from harness import Player, connect, footfall

SERVE = ["serve", "--listen", "127.0.0.1:0"]


def read_token(token):
    return [json.loads(base64.urlsafe_b64decode(part + "==")) for part in token.split(".")[:2]]


class Commands(WithSecrets):
    def fails(self, words, *arguments, env=None):
        result = footfall(*arguments, env=env)
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn(words, result.stderr)
        self.assertNotIn(self.key[:16], result.stderr)

    def assert_signed(self, result, secret):
        signed, _, signature = result.stdout.strip().rpartition(".")
        self.assertEqual(signature, encode(hmac.digest(secret.encode(), signed.encode(), "sha256")), result.stderr)

    def test_a_new_key_signs_a_token_that_joins(self):
        file = self.folder / "new.txt"
        made = footfall("key", "-o", file)
        self.assertEqual(file.stat().st_mode & 0o777, 0o600)
        self.assertNotIn(file.read_text().split()[2], made.stdout + made.stderr)
        self.serve("--key-file", file)
        with Player(self.channel, token=footfall("token", "--key-file", file, "--player", "ada").stdout.strip()) as player:
            self.assertEqual(player.welcome.room, "main")

    def test_a_token_is_a_standard_jwt(self):
        before = time.time()
        result = footfall("token", "--player", 'Zoë "Z"', "--room", "yard", "--role", "spectator", "--seconds", 90,
                          env={"FOOTFALL_KEYS": self.key_file.read_text()})
        self.assert_signed(result, self.key)
        header, claims = read_token(result.stdout)
        self.assertEqual(header, {"alg": "HS256", "typ": "JWT", "kid": "one"})
        self.assertTrue(before + 89 <= claims.pop("exp") <= time.time() + 91)
        self.assertEqual(claims, {"sub": 'Zoë "Z"', "room": "yard", "role": "spectator"})

    def test_keys_are_added_and_the_last_signs(self):
        file = self.write("keys.txt", f"HS256 one {self.key}")
        footfall("key", "--id", "two", "-o", file)
        token = ["token", "--key-file", file, "--player", "ada"]
        self.assert_signed(footfall(*token), file.read_text().split()[5])
        self.assert_signed(footfall(*token, "--key-id", "one"), self.key)
        self.fails("unknown key 'three'", *token, "--key-id", "three")

    def test_each_secret_is_new(self):
        first, second = (footfall("key", "--backend").stdout for _ in range(2))
        self.assertRegex(first, r"\A[0-9a-f]{64}\n\Z")
        self.assertNotEqual(first, second)

    def test_key_spoils_no_file(self):
        before = self.key_file.read_text()
        self.fails("the same id", "key", "--id", "one", "-o", self.key_file)
        self.fails("is one word", "key", "--backend", "-o", self.key_file)
        self.fails("a key's id", "key", "--id", "my key", "-o", self.key_file)
        self.fails("cannot add to it", "key", "-o", self.folder / "none" / "keys.txt")
        self.assertEqual(self.key_file.read_text(), before)

    def test_a_key_file_may_be_saved_by_any_editor(self):
        for text in (f"\ufeffHS256 one {self.key}\r\n", f"# clés\n\n  HS256\tone  {self.key}  # in use\n\n",
                     f"HS256 old {self.backend_secret} # retired\rHS256 one {self.key}\r"):
            self.assert_signed(footfall("token", "--player", "ada", "--key-file", self.write("keys.txt", text)), self.key)

    def test_a_bad_key_file_is_explained_and_not_quoted(self):
        line = f"HS256 one {self.key}\n"
        for text, words in [("", "keys.txt: it holds no secret"), (self.key, "keys.txt:1: a key is three words"),
                            (f"HS256 one {self.key[:31]}", "from 32 to 512"), (f"HS256 {self.key} one", "from 32 to 512"),
                            (line.replace("HS256", "HS512"), "three words"), (line * 2, "keys.txt:2: an earlier key"),
                            (f'HS256 one "{self.key}"', "without quotes"), (f"HS256 one {self.key}\u00a0", "not printable ASCII"),
                            (line.encode("utf-16"), "UTF-16"), (line * 1000, "over 64 KiB")]:
            with self.subTest(words=words):
                self.fails(words, "token", "--player", "ada", "--key-file", self.write("keys.txt", text))

    def test_a_server_does_not_start_with_bad_secrets(self):
        self.fails("none.txt: cannot read", *SERVE, "--key-file", self.folder / "none.txt")
        self.fails("cannot read", *SERVE, "--key-file", self.folder)
        self.fails("FOOTFALL_KEYS: it holds no secret", *SERVE, env={"FOOTFALL_KEYS": ""})
        self.fails("FOOTFALL_BACKEND_SECRET:1", *SERVE, env={"FOOTFALL_BACKEND_SECRET": self.key[:31]})
        self.fails("also a key", *SERVE, "--key-file", self.key_file, env={"FOOTFALL_BACKEND_SECRET": self.key})
        self.fails("--no-room needs the Backend service", *SERVE, "--key-file", self.key_file, "--no-room")

    def test_with_no_keys_every_listener_keeps_to_loopback(self):
        # The check does not know this spelling of loopback, so nothing is exposed even if the check fails.
        address = "[::ffff:127.0.0.1]:0"
        self.fails("will not listen for gRPC", "serve", "--listen", address)
        self.fails("will not listen for HTTP", *SERVE, "--http", address)
        self.fails("will not listen for Backend", *SERVE, "--backend-listen", address, "--backend-secret-file", self.backend_file)
        self.fails("--allow-anyone", "demo", "--listen", address, "--seconds", 0)

    def test_localhost_is_served_under_each_of_its_addresses(self):
        self.serve("--listen", "localhost:0")
        port = self.server.grpc.rpartition(":")[2]
        for address in ("localhost", "127.0.0.1"):
            with connect(f"{address}:{port}") as channel, Player(channel) as player:
                self.assertTrue(player.entity)
        self.fails("the port is in use", "serve", "--listen", f"127.0.0.1:{port}")

    def test_bad_usage_exits_2(self):
        token = ["token", "--key-file", self.key_file, "--player"]
        for arguments in (["token"], [*token, ""], [*token, "ada", "--seconds", 3601], [*token, "ada", "--role", "admin"],
                          [*SERVE, "--key-file", ""], [*SERVE, "--tls-cert", self.key_file], [*SERVE, "--grace", -1],
                          [*SERVE, "--threads", 0], ["key", "--backend", "--id", "one"]):
            with self.subTest(arguments=arguments):
                self.assertEqual(footfall(*arguments).returncode, 2)


if __name__ == "__main__":
    unittest.main()
