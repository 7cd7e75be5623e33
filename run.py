#!/usr/bin/env python3
"""Installs what Rummitour needs, and starts it.

    python run.py [--lan] [--demo] [--port 8000] [--no-browser]
    python run.py test [--all] [pytest's arguments]

Standard library only, and no syntax that would stop an old Python from saying that it is too old.
"""

import hashlib
import os
import subprocess
import sys

HERE = os.path.dirname(os.path.abspath(__file__))
VENV = os.path.join(HERE, ".venv")
PYTHON = os.path.join(VENV, *(["Scripts", "python.exe"] if os.name == "nt" else ["bin", "python"]))


def main(arguments):
    if sys.version_info < (3, 11):
        sys.exit(
            "Rummitour needs Python 3.11 or newer, but this is %d.%d. Install the latest from "
            "https://www.python.org/downloads/ and start Rummitour again." % sys.version_info[:2]
        )
    make_environment()
    if arguments[:1] == ["test"]:
        install("requirements-dev.txt", "requirements.txt")
        runner = "tests.run_all" if "--all" in arguments else "pytest"
        command = [PYTHON, "-m", runner, "-n", "auto"] + arguments[1:]
        os.chdir(HERE)
    else:
        install("requirements.txt")
        command = [PYTHON, os.path.join(HERE, "manage.py"), "serve"] + arguments
    subprocess.call([PYTHON, "-m", "rummitour.translations"], cwd=HERE)
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def make_environment():
    # A folder copied from another machine, or a Python since removed, leaves one that cannot run.
    if succeeds([PYTHON, "-c", "import sys, pip; sys.exit(sys.version_info < (3, 11))"]):
        return
    if not os.access(HERE, os.W_OK):
        sys.exit("Rummitour cannot write to %s. Copy that folder to your own documents." % HERE)
    say("Setting Rummitour up. This happens once, and needs the internet.")
    if subprocess.call([sys.executable, "-m", "venv", "--clear", VENV]):
        sys.exit(
            "Python could not make its environment. On Debian or Ubuntu, install python3-venv."
        )


def install(requirements, *included):
    digest = hashlib.sha256()
    for name in (requirements,) + included:
        with open(os.path.join(HERE, name), "rb") as file:
            digest.update(file.read())
    marker = os.path.join(VENV, requirements + ".installed")
    if os.path.exists(marker):
        with open(marker) as file:
            if file.read() == digest.hexdigest():
                return
    say("Installing the libraries. This takes a minute or two.")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call(pip + ["-r", os.path.join(HERE, requirements)], stdout=sys.stderr):
        sys.exit("The libraries could not be installed. Connect to the internet and start again.")
    with open(marker, "w") as file:
        file.write(digest.hexdigest())
    if included:
        install(*included)


def succeeds(command):
    try:
        return subprocess.call(command, stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def say(line):
    sys.stderr.write(line + "\n")
    sys.stderr.flush()


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(0)
