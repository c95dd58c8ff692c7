"""The files in deploy/, as far as they can be tried with no container engine and no cluster."""

import json
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import quote

import yaml
from browser import fetch, metrics
from harness import FOOTFALL, PATIENCE, ROOT, Player, connect, footfall, serving, wait_for

DEPLOY = ROOT / "deploy"
STOP_SECONDS = 8


def read(name):
    return yaml.safe_load((DEPLOY / name).read_text())


class Deployed(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_well(self, *command, stdin=None):
        result = subprocess.run(command, input=stdin, capture_output=True, timeout=PATIENCE)
        self.assertEqual(result.returncode, 0, (result.stdout + result.stderr).decode())
        return (result.stdout + result.stderr).decode()

    def checked(self, *arguments, env):
        """What `serve --check` says of these settings, with secrets of the test's own."""
        for variable, flags in (("FOOTFALL_KEY_FILE", []), ("FOOTFALL_BACKEND_SECRET_FILE", ["--backend"])):
            if variable in env:
                env = {**env, variable: str(self.folder / variable)}
                footfall("key", *flags, "-o", env[variable])
        result = footfall(*arguments, "--check", env=env)
        self.assertEqual(result.returncode, 0, result.stderr)
        for variable in env:
            self.assertIn(f"({variable})", result.stdout)
        return dict(re.findall(r"^(\w+): (.*)  \(", result.stdout, re.MULTILINE))


class Containers(Deployed):
    DOCKERFILE = (DEPLOY / "Dockerfile").read_text()
    COMMAND = json.loads(re.search(r"^CMD (.*)", DOCKERFILE, re.MULTILINE)[1])

    def test_the_image_is_built_as_ci_builds_the_package_and_runs_as_no_root(self):
        build, image = self.DOCKERFILE.split("\nFROM ")[1:]
        self.assertIn("RUN ./run package ", build)
        self.assertIn('"$root/run" package ', (ROOT / "scripts/check_package.sh").read_text())
        self.assertIn("--no-install-recommends /package/footfall_*.deb", image)
        self.assertRegex(image, r"\nUSER [1-9]\d*:")

    def test_the_image_does_not_open_to_anyone_unless_it_is_told_to(self):
        self.assertIn("anyone could join", footfall(*self.COMMAND, "--check").stderr)

    def test_compose_s_settings_work_and_its_parts_find_each_other(self):
        services = read("compose.yaml")["services"]
        settings = self.checked(*self.COMMAND, env=services["footfall"]["environment"])
        target, = read("prometheus/prometheus.yml")["scrape_configs"][0]["static_configs"][0]["targets"]
        self.assertEqual(target, settings["http"].replace("0.0.0.0", "footfall"))
        self.assertIn(settings["listen"].replace("0.0.0.0", "footfall"), services["bots"]["command"])
        for service in services.values():
            self.assertTrue(all(port.startswith("127.0.0.1:") for port in service.get("ports", [])))
            self.assertTrue(all((DEPLOY / volume.split(":")[0]).is_dir() for volume in service.get("volumes", [])))

    def test_the_fleet_s_settings_work_and_fit_its_ports_and_grace(self):
        fleet = read("agones/fleet.yaml")
        server = fleet["spec"]["template"]["spec"]
        pod = server["template"]["spec"]
        settings = self.checked(*self.COMMAND, env={each["name"]: each["value"] for each in pod["containers"][0]["env"]})
        self.assertEqual([(f"0.0.0.0:{port['containerPort']}", port["protocol"]) for port in server["ports"]],
                         [(settings["listen"], "TCP"), (settings["http"], "TCP")])
        self.assertGreater(pod["terminationGracePeriodSeconds"], float(settings["drain"]) + STOP_SECONDS)
        self.assertEqual(set(server["counters"]), {"players", "rooms"})
        self.assertEqual(read("agones/autoscaler.yaml")["spec"]["fleetName"], fleet["metadata"]["name"])
        self.assertEqual(read("agones/allocation.yaml")["spec"]["selectors"][0]["matchLabels"], {"agones.dev/fleet": fleet["metadata"]["name"]})


class Systemd(Deployed):
    UNIT = (DEPLOY / "systemd/footfall.service").read_text()

    def test_the_unit_is_valid_and_hardened(self):
        unit = self.folder / "footfall.service"
        unit.write_text(self.UNIT.replace("/usr/bin/footfall", FOOTFALL))
        self.assertNotIn(unit.name, self.run_well("systemd-analyze", "verify", unit))  # It only warns of unknown keys.
        self.run_well("systemd-analyze", "security", "--offline=true", "--threshold=20", unit)

    def test_its_configuration_works_and_fits_its_time_to_stop(self):
        env = dict(re.findall(r"(FOOTFALL_\w+)=(\S+)", self.UNIT))
        settings = self.checked("serve", "--config", DEPLOY / "systemd/footfall.yaml", env=env)
        self.assertGreater(int(re.search(r"TimeoutStopSec=(\d+)", self.UNIT)[1]), float(settings["drain"]) + STOP_SECONDS)


class Prometheus(Deployed):
    def scrape(self, server):
        """A real Prometheus with our configuration, but for the address and the pace. Gives what runs a query."""
        shutil.copytree(DEPLOY / "prometheus", self.folder, dirs_exist_ok=True)
        file, log = self.folder / "prometheus.yml", self.folder / "log"
        file.write_text(file.read_text().replace("footfall:7471", server.http).replace(" 5s", " 500ms"))
        process = self.enterContext(subprocess.Popen(
            ["prometheus", f"--config.file={file}", f"--storage.tsdb.path={self.folder}/data", "--web.listen-address=127.0.0.1:0"],
            stderr=self.enterContext(log.open("w"))))
        self.addCleanup(process.kill)
        wait_for(lambda: "ready to receive" in log.read_text())
        api = SimpleNamespace(http=re.search(r'"Listening on" address=(\S+)', log.read_text())[1])

        def query(expression):
            answer = json.loads(fetch(api, "/api/v1/query?query=" + quote(expression)).body)
            self.assertEqual(answer["status"], "success", expression)
            return [float(series["value"][1]) for series in answer["data"]["result"]]
        return query

    def test_promtool_accepts_the_metrics_the_configuration_and_the_rules(self):
        with serving() as server:
            self.run_well("promtool", "check", "metrics", stdin=fetch(server, "/metrics").body)
        self.assertIn("6 rules found", self.run_well("promtool", "check", "config", DEPLOY / "prometheus/prometheus.yml"))
        self.run_well("promtool", "test", "rules", Path(__file__).with_name("alerts_test.yml"))

    def test_it_scrapes_the_server_and_every_panel_has_data(self):
        with serving() as server, connect(server.grpc) as channel, Player(channel):
            query = self.scrape(server)
            wait_for(lambda: query("footfall_players") == [1] and query("rate(footfall_snapshots_total[1m]) > 0"))
            panels = json.loads((DEPLOY / "grafana/dashboards/footfall.json").read_text())["panels"]
            for target in (target for panel in panels for target in panel["targets"]):
                self.assertTrue(query(target["expr"].replace("$instance", ".+").replace("$__rate_interval", "1m")), target["expr"])

    def test_the_rules_name_only_metrics_that_exist_and_the_manual_names_them_all(self):
        with serving() as server:
            served = {series.split("{")[0] for series in metrics(server)}
        self.assertLessEqual(set(re.findall(r"footfall_\w+", (DEPLOY / "prometheus/alerts.yml").read_text())), served)
        documented = set(re.findall(r"`((?:footfall|process)_\w+)", (ROOT / "docs/operations.md").read_text()))
        self.assertEqual({re.sub("_(bucket|count|sum)$", "", name) for name in served}, documented)


if __name__ == "__main__":
    unittest.main()
