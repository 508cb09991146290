"""A real Prometheus on the configuration in deploy/, and the queries that depend on it."""

import json
import math
from contextlib import suppress

import httpx
import yaml

from tests.support.platform import PATIENCE, ROOT

FOLDER = ROOT / "deploy/prometheus"
GRAFANA = ROOT / "deploy/grafana"
VARIABLES = {"$__rate_interval": "1m", "$__range": "1h", "$system": ".+"}


def configuration():
    return yaml.safe_load((FOLDER / "prometheus.yml").read_text())


def alerts():
    groups = yaml.safe_load((FOLDER / "alerts.yml").read_text())["groups"]
    return [rule for group in groups for rule in group["rules"]]


def dashboards():
    return [json.loads(file.read_text()) for file in sorted(GRAFANA.glob("dashboards/*.json"))]


def dashboard_queries():
    """Each panel's queries, with Grafana's variables filled in."""
    for panel in (panel for dashboard in dashboards() for panel in dashboard["panels"]):
        for target in panel["targets"]:
            query = target["expr"]
            for name, value in VARIABLES.items():
                query = query.replace(name, value)
            yield query


class Prometheus:
    """Asks a running Prometheus."""

    def __init__(self, port):
        self._url = f"http://127.0.0.1:{port}"

    def is_ready(self):
        with suppress(httpx.TransportError):
            return httpx.get(f"{self._url}/-/ready", verify=False, trust_env=False).is_success

    def api(self, path, **parameters):
        answer = httpx.get(
            f"{self._url}/api/v1/{path}", params=parameters, verify=False, trust_env=False, timeout=PATIENCE
        ).json()
        assert answer["status"] == "success", (parameters, answer)
        return answer["data"]

    def values(self, query):
        """The numbers that a query gives now. NaN, which a panel would not draw, is none."""
        numbers = (float(each["value"][1]) for each in self.api("query", query=query)["result"])
        return [number for number in numbers if math.isfinite(number)]
