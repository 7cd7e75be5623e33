import ast
import os
import re
import shutil
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from rummitour import __version__
from tests.servers import CHECKOUT, refusal, run

pytestmark = pytest.mark.process
PYTHON = (sys.executable,)


def test_too_old_a_python_is_told_so_before_anything_is_made(tmp_path):
    script = Path(shutil.copy(CHECKOUT / "run.py", tmp_path))
    ast.parse(script.read_text("ascii"), feature_version=(3, 4))
    pretend = "import runpy, sys; sys.version_info = (3, 10, 4); runpy.run_path(%r, {}, '__main__')"
    said = refusal(run(tmp_path / "data", "-c", pretend % str(script), program=PYTHON))
    assert "needs Python 3.11 or newer, but this is 3.10" in said
    assert list(tmp_path.iterdir()) == [script]


def test_importing_the_settings_writes_nothing(tmp_path):
    code = "import django, rummitour.settings; django.setup(); import rummitour.urls"
    settings = {"DJANGO_SETTINGS_MODULE": "rummitour.settings"}
    result = run(tmp_path / "data", "-c", code, program=PYTHON, cwd=CHECKOUT, **settings)
    assert (result.returncode, result.stderr) == (0, "")
    assert list(tmp_path.iterdir()) == []


def test_the_bare_command_lists_ours_and_knows_its_version(tmp_path):
    listed = re.findall(r"^  (\w+) +\w", run(tmp_path / "data").stdout, re.MULTILINE)
    assert {"serve", "standings", "league", "reset_password"} <= set(listed)
    assert "runserver" not in listed
    assert run(tmp_path / "data", "--version").stdout == f"Rummitour {__version__}\n"
    assert list(tmp_path.iterdir()) == []


@pytest.fixture
def installed(tmp_path):
    """The command of a freshly built wheel. It borrows our libraries, so as to need no network."""

    def python(*arguments):
        done = subprocess.run([*PYTHON, "-m", *arguments], capture_output=True, errors="replace")
        assert done.returncode == 0, done.stdout + done.stderr

    python("build", "--no-isolation", "--outdir", tmp_path / "dist", CHECKOUT)
    home = tmp_path / "environment"
    venv.create(home, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    [wheel] = (tmp_path / "dist").glob("*.whl")
    python("pip", "--python", home, "install", "--no-index", "--no-deps", wheel)
    Path(paths["purelib"], "borrowed.pth").write_text("\n".join(site.getsitepackages()), "utf-8")

    package = Path(paths["purelib"], "rummitour")
    for catalogue in (CHECKOUT / "rummitour" / "locale").rglob("*.po"):
        assert (package / catalogue.relative_to(CHECKOUT / "rummitour")).with_suffix(".mo").exists()
    return (shutil.which("rummitour", path=paths["scripts"]),)


def test_a_wheel_serves_and_prints_outside_the_checkout(installed, serve, folder, tmp_path):
    away = {"program": installed, "cwd": tmp_path}
    shutil.copy(CHECKOUT / "tests" / "cases" / "rulebook-4-games.csv", tmp_path / "games.csv")
    imported = run(folder, "import_results", "games.csv", "--event", "Cup", "--public", **away)
    assert imported.stdout.splitlines()[-1:] == ["cup"], imported.stderr

    server = serve(folder, **away)
    owner = server.owner()
    pages = [owner.get(address) for address in ("/", "/events/cup/", "/desk/events/cup/")]
    assert all("Cup" in page.text for page in pages)
    files = set(re.findall(r'"(/static/[^"]+)"', "".join(p.content.decode() for p in pages)))
    assert any(".css" in name for name in files)
    assert {owner.get(name).status for name in files} == {200}
    assert owner.get("/events/cup/standings.pdf").content.startswith(b"%PDF")
    assert server.stop() == ""

    run(folder, "standings", "games.csv", "--format", "pdf", "--output", "games.pdf", **away)
    assert (tmp_path / "games.pdf").read_bytes().startswith(b"%PDF")
