"""An editable install hides whatever the wheel lacks, so these tests use the wheel alone."""

import json
import re
import signal
import subprocess
import time
import zipfile
from contextlib import contextmanager, suppress
from urllib.parse import urljoin

import httpx
import psutil
import pytest

from tests.support.throwaway import free_port
from tests.support.wheel import ROOT

START_SECONDS = 90
BUILT = ("give_runtime/static/", "give_console/manual/")


@pytest.fixture(scope="module")
def packed(installed_wheel):
    with zipfile.ZipFile(installed_wheel.wheel) as archive:
        return {name for name in archive.namelist() if ".dist-info/" not in name}


def packages():
    """Found on disk, because the list in pyproject.toml is what is being tested."""
    patterns = ("schemas/*", "services/*/*", "libs/*", "sdk/*")
    return [marker.parent for pattern in patterns for marker in ROOT.glob(f"{pattern}/__init__.py")]


def test_the_wheel_holds_every_file_of_every_package_and_nothing_else(packed):
    on_disk = {
        path.relative_to(package.parent).as_posix()
        for package in packages()
        for path in package.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }

    def sources(names):
        return {name for name in names if not name.startswith(BUILT) and "/." not in name}

    assert sources(packed) == sources(on_disk)
    assert {f"{package.name}/py.typed" for package in packages()} <= packed


@pytest.mark.parametrize(
    "pattern",
    [
        r"give_runtime/static/assets/.+\.js",
        r"give_runtime/static/assets/.+\.js\.gz",
        r"give_console/manual/search\.json",
        r".+/worlds/classic\.\w+",
        r".+/worlds/tutorial\.\w+",
        r".+/questionnaires/demographics\.yaml",
        r".+/questionnaires/hunt-ratings\.yaml",
        r".+/migrations/env\.py",
        r".+/migrations/versions/(?!__init__).+\.py",
    ],
)
def test_the_wheel_holds_the_data_that_a_study_needs(packed, pattern):
    assert any(re.fullmatch(pattern, name) for name in packed)


def test_the_wheel_holds_every_page(packed):
    pages = {f"give_runtime/static/{page.name}" for page in ROOT.glob("web/*.html")}
    assert pages and pages <= packed


def test_every_module_imports_without_the_development_tools(installed_wheel, packed, tmp_path):
    modules = sorted(
        name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        for name in packed
        # Alembic runs its own scripts, and `__main__` would start the command.
        # The environments and the ray caster need the extra `train`.
        if name.endswith(".py")
        and not re.search(r"/migrations/|/__main__\.py|/env/|/pixels/(?!__init__)", name)
    )
    script = "import importlib, sys\nfor name in sys.argv[1:]: print(importlib.import_module(name).__file__)"
    result = run(installed_wheel, tmp_path, "python", "-c", script, *modules)
    files = result.splitlines()
    assert len(files) == len(modules)
    assert all(file.startswith(str(installed_wheel.programs.parent)) for file in files)


def test_the_installed_command_solves_a_built_in_world(installed_wheel, tmp_path):
    assert json.loads(run(installed_wheel, tmp_path, "give", "world", "plan", "classic", "--json"))["actions"]


def test_the_installed_demo_serves_the_game_and_stops_with_its_workers(installed_wheel, tmp_path):
    port, log = free_port(), tmp_path / "demo.log"
    with (
        demo(installed_wheel, port, log) as process,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", follow_redirects=True, trust_env=False) as client,
    ):

        def ready():
            assert process.poll() is None, log.read_text()
            with suppress(httpx.TransportError):
                return client.get("/readyz").is_success and f":{port}" in log.read_text()

        wait_until(ready, log)

        page = client.get("/").raise_for_status()
        base = urljoin(str(page.url), "".join(re.findall(r'<base href="([^"]*)"', page.text)))
        assets = re.findall(r'(?:src|href)="([^"]*assets/[^"]+)"', page.text)
        assert any(asset.endswith(".js") for asset in assets), page.text
        for asset in assets:
            assert "html" not in client.get(urljoin(base, asset)).raise_for_status().headers["content-type"]

        study = page.url.path.rstrip("/").rpartition("/")[2]
        joined = client.post(f"/api/studies/{study}/join", json={}).raise_for_status().json()
        assert joined["token"] and joined["page"]["page"] == "introduction"

        wait_until(process.children, log)
        workers = process.children(recursive=True)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) in (0, 130), log.read_text()
        wait_until(lambda: not any(map(alive, workers)), log)
    assert "Traceback" not in log.read_text()
    assert any((tmp_path / "data").iterdir())


def run(installed, folder, *command):
    result = subprocess.run(command, cwd=folder, env=installed.env(), capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


@contextmanager
def demo(installed, port, log):
    command = [installed.give, "demo", "--no-browser", "--port", str(port), "--data", log.parent / "data"]
    with log.open("wb") as output:
        process = psutil.Popen(command, cwd=log.parent, env=installed.env(), stdout=output, stderr=output)
    try:
        yield process
    finally:
        with suppress(psutil.NoSuchProcess):
            for member in [process, *process.children(recursive=True)]:
                member.kill()
        process.wait()


def alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def wait_until(condition, log):
    deadline = time.monotonic() + START_SECONDS
    while not condition():
        assert time.monotonic() < deadline, log.read_text()
        time.sleep(0.05)
