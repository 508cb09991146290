"""A real Prometheus on the configuration in deploy/, and the queries that depend on it."""

import json
import math
import shutil

import httpx
import yaml

from tests.support.composed import need
from tests.support.platform import PATIENCE, ROOT
from tests.support.throwaway import Server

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


class Prometheus(Server):
    """Only discovery and the intervals differ from a deployment's. `urls` has each service's replicas."""

    url_pattern = "http://127.0.0.1:{}"
    greeting = b"GET /-/ready HTTP/1.0\r\n\r\n"
    answer = b"HTTP/1.0 200"

    def __init__(self, urls):
        self._program = need("prometheus")
        super().__init__()
        config = configuration()
        config["global"] |= {"scrape_interval": "500ms", "evaluation_interval": "500ms"}
        for job in config["scrape_configs"]:
            (service,) = job.pop("dns_sd_configs")[0]["names"]
            job["static_configs"] = [{"targets": [url.split("/")[2] for url in urls[service]]}]
        shutil.copytree(FOLDER, self.folder, dirs_exist_ok=True)
        (self.folder / "prometheus.yml").write_text(yaml.safe_dump(config))
        self._client = httpx.Client(base_url=self.url, verify=False, trust_env=False, timeout=PATIENCE)

    def _launch(self):
        return self._spawn(
            self._program,
            "--config.file=prometheus.yml",
            "--storage.tsdb.path=data",
            f"--web.listen-address=127.0.0.1:{self.port}",
        )

    def close(self):
        self._client.close()
        super().close()

    def api(self, path, **parameters):
        answer = self._client.get(f"/api/v1/{path}", params=parameters).json()
        assert answer["status"] == "success", (parameters, answer)
        return answer["data"]

    def values(self, query):
        """The numbers that a query gives now. NaN, which a panel would not draw, is none."""
        numbers = (float(each["value"][1]) for each in self.api("query", query=query)["result"])
        return [number for number in numbers if math.isfinite(number)]
