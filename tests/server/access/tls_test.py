"""TLS on every port, with certificates that the manual's command makes."""

import ssl
import subprocess
import unittest
import urllib.request

import grpc
from fixture import WithSecrets, manual_block
from footfall.v1 import backend_pb2, backend_pb2_grpc
from harness import PATIENCE, Player, connect, footfall


class Tls(WithSecrets):
    def setUp(self):
        super().setUp()
        self.cert, self.tls_key = self.make_identity("own")
        self.other_cert, self.other_key = self.make_identity("other")

    def make_identity(self, name):
        folder = self.folder / name
        folder.mkdir()
        command = manual_block("sh", "openssl").replace("\\\n", "").splitlines()[0]
        subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
        return folder / "cert.pem", folder / "key.pem"

    def openssl(self, name, *arguments):
        subprocess.run(["openssl", *map(str, arguments), "-out", self.folder / name], check=True, capture_output=True)
        return self.folder / name

    def serve_tls(self, *flags):
        self.serve(*self.secret_flags, "--tls-cert", self.cert, "--tls-key", self.tls_key, *flags)

    def trusting(self, certificate, address):
        credentials = grpc.ssl_channel_credentials(certificate.read_bytes())
        return self.enterContext(grpc.secure_channel(address, credentials, [("grpc.enable_http_proxy", 0)]))

    def test_only_a_client_that_trusts_the_certificate_joins(self):
        self.serve_tls()
        self.refused(grpc.StatusCode.UNAVAILABLE, "", Player, self.trusting(self.other_cert, self.server.grpc), token=self.token())
        self.refused(grpc.StatusCode.UNAVAILABLE, "", Player, self.channel, token=self.token())
        with Player(self.trusting(self.cert, self.server.grpc), token=self.token()) as player:
            player.hold(move_y=1)

    def test_the_other_ports_speak_only_tls_too(self):
        self.serve_tls("--backend-listen", "127.0.0.1:0")
        address = self.server.stdout.readline().removeprefix("listening backend=").strip()

        def rooms(channel):
            return backend_pb2_grpc.BackendStub(channel).ListRooms(backend_pb2.ListRoomsRequest(), metadata=self.as_backend).rooms

        self.assertEqual(rooms(self.trusting(self.cert, address))[0].name, "main")
        self.refused(grpc.StatusCode.UNAVAILABLE, "", rooms, self.enterContext(connect(address)))

        https = urllib.request.HTTPSHandler(context=ssl.create_default_context(cafile=self.cert))
        browser = urllib.request.build_opener(urllib.request.ProxyHandler({}), https)
        with browser.open(f"https://{self.server.http}/healthz", timeout=PATIENCE) as reply:
            self.assertEqual(reply.read(), b"ok\n")
        with self.assertRaises(OSError):
            browser.open(f"http://{self.server.http}/healthz", timeout=PATIENCE)

    def test_a_web_page_cannot_call_a_server_that_has_no_secrets(self):
        self.serve("--tls-cert", self.cert, "--tls-key", self.tls_key)
        channel = self.trusting(self.cert, self.server.grpc)

        def call(method, metadata):
            return list(channel.stream_stream(f"/footfall.v1.{method}")(iter([b""]), metadata=metadata, timeout=PATIENCE))

        self.assertTrue(call("Backend/ListRooms", []))
        for method in ("Backend/ListRooms", "Game/Play", "Game/GetBundle"):
            for origin in ("https://other.example", "null"):
                self.refused(grpc.StatusCode.PERMISSION_DENIED, "web pages", call, method, [("origin", origin)])

    def test_bots_play_over_tls_with_tokens(self):
        self.serve_tls("--room", "yard")
        bots = ["bots", "--server", self.server.grpc, "--players", 4, "--seconds", 0.2, "--room", "yard", "--key-file", self.key_file]
        for flags, code in [(["--tls-ca", self.cert], 0), (["--tls-ca", self.cert, "--players-per-stream", 3], 0),
                            (["--tls-ca", self.other_cert], 1), (["--tls"], 1), ([], 1)]:
            with self.subTest(flags=flags):
                result = footfall(*bots, *flags)
                self.assertEqual(result.returncode, code, result.stderr)
                self.assertIn(f"{0 if code else 4} of 4 joined", result.stdout)

    def test_bad_files_are_explained(self):
        pem = self.cert.read_text()
        locked = self.openssl("locked.pem", "pkey", "-in", self.tls_key, "-aes128", "-passout", "pass:sesame")
        expired = self.openssl("expired.pem", "x509", "-in", self.cert, "-signkey", self.tls_key, "-days", -1)
        der = self.openssl("cert.der", "x509", "-in", self.cert, "-outform", "der")
        for cert, key, words in [
                (self.cert, self.other_key, "key.pem: it is not the private key"), (self.tls_key, self.cert, "key.pem: it holds no whole certificate"),
                (self.cert, self.cert, "cert.pem: it holds no whole private key"), (der, self.tls_key, "cert.der: it holds no whole certificate in PEM"),
                (self.write("cut.pem", pem + pem[:200]), self.tls_key, "cut.pem: a certificate after the first is damaged"),
                (self.cert, locked, "locked.pem: the private key has a passphrase"), (expired, self.tls_key, "expired.pem: the certificate has expired"),
                (self.folder / "none.pem", self.tls_key, "none.pem: cannot read")]:
            with self.subTest(words=words):
                result = footfall("serve", "--listen", "127.0.0.1:0", "--tls-cert", cert, "--tls-key", key)
                self.assertEqual((result.returncode, result.stdout), (1, ""))
                self.assertIn(words, result.stderr)
                self.assertNotIn(self.tls_key.read_text().splitlines()[1], result.stderr)


if __name__ == "__main__":
    unittest.main()
