"""The files in deploy/prometheus and deploy/grafana."""

import re
import subprocess

import pytest
import yaml

from give_cli.platform import SERVICES
from give_cli.serve import PORTS
from give_schemas.bus import SHARDS
from tests.support.composed import need
from tests.support.platform import ROOT
from tests.support.prometheus import FOLDER, GRAFANA, alerts, configuration, dashboards


@pytest.mark.parametrize("command", ["check config prometheus.yml", "test rules alerts.test.yml"])
def test_promtool_is_satisfied(command):
    done = subprocess.run([need("promtool"), *command.split()], cwd=FOLDER, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_each_alert_says_what_to_do_and_is_seen_to_fire():
    entries = dict(
        re.findall(r"^### (\w+)\n\n(\w.+)", (ROOT / "docs/how-to/monitoring.md").read_text(), re.M)
    )
    cases = yaml.safe_load((FOLDER / "alerts.test.yml").read_text())["tests"]
    fired = {check["alertname"] for case in cases for check in case["alert_rule_test"] if check["exp_alerts"]}
    assert {rule["alert"] for rule in alerts()} == set(entries) == fired
    for rule in alerts():
        assert rule["annotations"]["runbook"] == f"docs/how-to/monitoring.md#{rule['alert'].lower()}"


def test_the_alert_expects_as_many_shards_as_there_are():
    (rule,) = [rule for rule in alerts() if rule["alert"] == "ShardsWithoutOwner"]
    assert rule["expr"].endswith(f" < {SHARDS}")


def test_prometheus_looks_for_every_service_on_its_port():
    found = {
        job["job_name"]: [(*each["names"], each["port"]) for each in job["dns_sd_configs"]]
        for job in configuration()["scrape_configs"]
    }
    assert found == {service: [(service, PORTS[service])] for service in SERVICES}


def test_every_panel_reads_the_provisioned_prometheus():
    (source,) = yaml.safe_load((GRAFANA / "provisioning/datasources/prometheus.yml").read_text())[
        "datasources"
    ]
    assert source["jsonData"]["timeInterval"] == configuration()["global"]["scrape_interval"]
    assert {each["uid"] for each in dashboards()} == {"give-study", "give-systems", "give-platform"}
    assert {panel["datasource"]["uid"] for each in dashboards() for panel in each["panels"]} == {
        source["uid"]
    }
