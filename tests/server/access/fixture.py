"""Secrets made for one test, and tokens made by code that shares nothing with the server's."""

import base64
import hmac
import json
import os
import re
import secrets
import tempfile
import time
import unittest
from pathlib import Path

import grpc
from harness import ROOT, connect, serving

for variable in ("FOOTFALL_KEYS", "FOOTFALL_BACKEND_SECRET"):
    os.environ.pop(variable, None)

MANUAL = (ROOT / "docs/access.md").read_text()


def encode(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def sign(header, claims, secret, digest="sha256"):
    signed = ".".join(encode(json.dumps(part).encode()) for part in (header, claims))
    return f"{signed}.{encode(hmac.digest(secret.encode(), signed.encode(), digest))}"


def manual_block(language, word):
    return next(block for block in re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL) if word in block)


class WithSecrets(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.key, self.backend_secret = secrets.token_hex(32), secrets.token_hex(32)
        self.key_file = self.write("keys.txt", f"HS256 one {self.key}\n")
        self.backend_file = self.write("backend.txt", f"{self.backend_secret}\n")
        self.as_backend = [("authorization", f"Bearer {self.backend_secret}")]
        self.secret_flags = ["--key-file", self.key_file, "--backend-secret-file", self.backend_file]

    def write(self, name, text):
        """Replaces the file at once, since a server may be reading it."""
        draft = self.folder / "draft"
        draft.touch(0o600)
        draft.write_bytes(text if isinstance(text, bytes) else text.encode())
        return draft.replace(self.folder / name)

    def serve(self, *arguments, env=None):
        self.server = self.enterContext(serving(*arguments, env=env))
        self.channel = self.enterContext(connect(self.server.grpc))

    def token(self, header=None, secret=None, **claims):
        """A good one, but for these changes. None takes a field out."""
        parts = ({"alg": "HS256", "typ": "JWT", "kid": "one", **(header or {})},
                 {"sub": "ada", "room": "main", "role": "player", "exp": int(time.time()) + 600, **claims})
        return sign(*({name: value for name, value in part.items() if value is not None} for part in parts), secret or self.key)

    def refused(self, code, words, call, *arguments, **keywords):
        """Gives the refusal's message."""
        with self.assertRaises(grpc.RpcError) as refusal:
            call(*arguments, **keywords)
        self.assertEqual(refusal.exception.code(), code, refusal.exception.details())
        self.assertIn(words, refusal.exception.details())
        return refusal.exception.details()
