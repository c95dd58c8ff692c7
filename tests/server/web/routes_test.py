"""The page, bundles and the Origin check, over HTTP."""

import http.client
import socket
import subprocess
import tempfile
import unittest
from pathlib import Path

from browser import Player, Socket, endpoint, fetch
from footfall.v1 import level_pb2, play_pb2, play_pb2_grpc
from harness import FOOTFALL, PATIENCE, connect, serving

FRIEND = "https://game.example"
STRANGER = "https://other.example"


def exchange(server, request):
    """All that the server answers to these bytes before it closes."""
    with socket.create_connection(endpoint(server), PATIENCE) as tcp:
        tcp.sendall(request)
        return tcp.makefile("rb").read()


class Routes(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        top = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.page = top / "page"
        (cls.page / "art").mkdir(parents=True)
        for name in ("index.html", "main.js", "main.css", "art/icon.svg", ".hidden", "../private.txt"):
            (cls.page / name).write_text(f"the text of {name}")
        (cls.page / "link.txt").symlink_to(top / "private.txt")
        cls.server = cls.enterClassContext(
            serving("--page", cls.page, "--level", "demo", "--allow-origin", "HTTPS://Game.Example:443/"))

    def test_files_have_their_types_and_a_strict_policy(self):
        for path, name, kind in (("/", "index.html", "text/html"), ("/?room=a", "index.html", "text/html"),
                                 ("/main.js", "main.js", "text/javascript"), ("/main.css", "main.css", "text/css"),
                                 ("/art/icon.svg", "art/icon.svg", "image/svg+xml")):
            reply = fetch(self.server, path)
            self.assertEqual((reply.status, reply.body.decode()), (200, f"the text of {name}"))
            self.assertEqual(reply.headers.get_content_type(), kind)
            self.assertEqual(reply.headers["X-Content-Type-Options"], "nosniff")
            self.assertIn("default-src 'none'; script-src 'self';", reply.headers["Content-Security-Policy"])

    def test_a_tag_saves_the_bytes_until_the_file_changes(self):
        file = self.page / "changing.js"
        file.write_text("one")
        tag = fetch(self.server, "/changing.js").headers["ETag"]
        reply = fetch(self.server, "/changing.js", If_None_Match=f'"other", W/{tag}')
        self.assertEqual((reply.status, reply.body), (304, b""))
        file.write_text("another")
        reply = fetch(self.server, "/changing.js", If_None_Match=tag)
        self.assertEqual((reply.status, reply.body), (200, b"another"))

    def test_nothing_hidden_or_outside_the_folder_is_served(self):
        for path in ("/../private.txt", "/art/../../private.txt", "/%2e%2e/private.txt", "/..%2fprivate.txt",
                     "/..\\private.txt", f"/{self.page.parent}/private.txt", "/link.txt", "/.hidden", "/art", "/art/",
                     "/missing.js", "/" + "a" * 5000):
            self.assertEqual(fetch(self.server, path).status, 404, path[:50])

    def test_one_connection_serves_many_requests(self):
        connection = http.client.HTTPConnection(*endpoint(self.server), timeout=PATIENCE)
        self.addCleanup(connection.close)
        connection.connect()
        first = connection.sock
        for method, path, body in (("HEAD", "/main.js", b""), ("GET", "/healthz", b"ok\n"),
                                   ("GET", "/main.js", b"the text of main.js")):
            connection.request(method, path)
            reply = connection.getresponse()
            self.assertEqual((reply.status, reply.read()), (200, body))
            self.assertEqual(reply.headers["Content-Length"], "3" if path == "/healthz" else "19")
        self.assertIs(connection.sock, first)

    def test_bad_requests_are_answered_and_closed(self):
        self.assertRegex(exchange(self.server, b"hello there\r\n\r\n"), b"^HTTP/1.1 400")
        self.assertRegex(exchange(self.server, b"GET / HTTP/1.1\r\nCookie: " + b"a" * 40000 + b"\r\n\r\n"),
                         b"^HTTP/1.1 431")
        inner = b"GET /healthz HTTP/1.1\r\n\r\n"
        replies = exchange(self.server, b"POST / HTTP/1.1\r\nContent-Length: %d\r\n\r\n%s" % (len(inner), inner))
        self.assertRegex(replies, b"^HTTP/1.1 405")
        self.assertEqual(replies.count(b"HTTP/1.1"), 1)
        self.assertEqual(fetch(self.server, "/play").status, 426)

    def test_bytes_that_are_not_text_are_refused_like_any_others(self):
        for header in (b"Host: \xff\xf0", b"Origin: " + b"a" * 99 + b"\xf0\x9f", b"Origin: \xc3"):
            reply = exchange(self.server, b"GET / HTTP/1.1\r\nConnection: close\r\n" + header + b"\r\n\r\n")
            self.assertRegex(reply.decode(), "^HTTP/1.1 403")

    def test_a_request_that_never_ends_is_cut(self):
        self.assertEqual(exchange(self.server, b"GET / HTTP/1.1\r\nHost: local"), b"")

    def test_bundles_are_those_that_grpc_gives(self):
        with Player(self.server) as player, connect(self.server.grpc) as channel:
            for wanted in (player.character.bundle_hash, player.welcome.level_hash):
                chunks = play_pb2_grpc.GameStub(channel).GetBundle(play_pb2.GetBundleRequest(hash=wanted))
                body = fetch(self.server, f"/bundles/{wanted:016x}").body
                self.assertEqual(body, b"".join(chunk.data for chunk in chunks))
            self.assertGreater(level_pb2.Level.FromString(body).ByteSize(), 0)
            self.assertEqual(fetch(self.server, f"/models/{player.character.bundle_hash:016x}").status, 204)
        for route in ("bundles", "models"):
            self.assertEqual(fetch(self.server, f"/{route}/{1:016x}").status, 404)
            for bad in ("", "12", "g" * 16, "0x00000000000001", "1" * 17):
                self.assertEqual(fetch(self.server, f"/{route}/{bad}").status, 400, bad)

    def test_only_its_own_page_and_named_sites_may_play(self):
        own = f"http://{self.server.http}"
        for origin, status in ((None, 101), (own, 101), (FRIEND, 101), (STRANGER, 403), ("null", 403),
                               ("http://game.example", 403), (FRIEND + ".other.example", 403),
                               ("http://127.0.0.1:1", 403)):
            with Socket(self.server, origin) as stream:
                self.assertEqual(stream.status, status, origin)
        self.assertRegex(self.server.log(), "other.example.*--allow-origin")

    def test_only_named_sites_may_read_replies(self):
        preflight = fetch(self.server, f"/bundles/{1:016x}", "OPTIONS", Origin=FRIEND)
        self.assertEqual((preflight.status, preflight.headers["Access-Control-Allow-Origin"]), (204, FRIEND))
        self.assertIn("Authorization", preflight.headers["Access-Control-Allow-Headers"])
        refused = fetch(self.server, "/status", Origin=STRANGER)
        self.assertEqual((refused.status, refused.headers["Access-Control-Allow-Origin"]), (403, None))

    def test_with_no_keys_it_answers_only_to_loopback_names(self):
        for host, status in (("localhost:1", 200), ("LOCALHOST", 200), ("[::1]:1", 200), ("game.example", 200),
                             ("other.example", 403), ("127.0.0.1.other.example", 403), ("[", 403)):
            self.assertEqual(fetch(self.server, "/status", Host=host).status, status, host)


class Flags(unittest.TestCase):
    def test_a_star_allows_any_origin_but_no_other_host(self):
        with serving("--allow-origin", "*") as server, Socket(server, STRANGER) as stream:
            self.assertEqual(stream.status, 101)
            self.assertEqual(fetch(server, "/status", Host="other.example").status, 403)

    def test_wrong_values_are_explained(self):
        wrong = [("--allow-origin", origin, "is not an origin")
                 for origin in ("game.example", FRIEND + "/play", "https://*.example", f"{FRIEND},{STRANGER}", "null")]
        for flag, value, fault in (*wrong, ("--page", Path(__file__).parent, "no index.html")):
            result = subprocess.run([FOOTFALL, "serve", "--listen", "127.0.0.1:0", flag, value],
                                    capture_output=True, text=True, timeout=PATIENCE)
            self.assertEqual(result.returncode, 1, value)
            self.assertIn(fault, result.stderr)


if __name__ == "__main__":
    unittest.main()
