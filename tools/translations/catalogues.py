"""Runs Django's `makemessages` and gettext's `msgfmt`."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from django.utils.translation import to_locale

LOCALE = Path("rummitour", "locale")


class GettextError(Exception):
    """`makemessages` failed. The message is its output."""


def make_messages(root: Path, copy: Path, languages: Sequence[str]) -> list[Path]:
    """Copies the source from `root` to `copy`, and updates the catalogues there.

    It returns their relative paths. Working on a copy lets a check leave the checkout untouched.
    """
    ignored = shutil.ignore_patterns("__pycache__", "migrations", "static", "fonts")
    shutil.copytree(root / "rummitour", copy / "rummitour", ignore=ignored)
    # Inside the package, the templates' strings go to the package's catalogues.
    shutil.copytree(root / "templates", copy / "rummitour" / "templates")
    (copy / LOCALE).mkdir(exist_ok=True)
    locales = [to_locale(language) for language in languages]
    command = [sys.executable, "-m", "django", "makemessages"]
    command += ["--add-location=file", "--no-obsolete", "--no-wrap"]
    command += [f"--locale={locale}" for locale in locales]
    environment = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}
    done = subprocess.run(
        command, cwd=copy / "rummitour", env=environment, capture_output=True, errors="replace"
    )
    if done.returncode:
        raise GettextError(done.stderr.strip())
    paths = [LOCALE / locale / "LC_MESSAGES" / "django.po" for locale in locales]
    for path in paths:
        # The date would change the file at every run.
        text = re.sub(r'"POT-Creation-Date: .*\n', "", (copy / path).read_text("utf-8"), count=1)
        (copy / path).write_text(text, "utf-8", newline="\n")
    return paths


def format_faults(path: Path) -> list[str]:
    """Returns the errors that `msgfmt` finds in placeholders and in the number of plural forms."""
    # Only with --check-header does msgfmt learn which plural forms may leave out their number.
    command = ["msgfmt", "--check-format", "--check-header", "--output-file=-", str(path)]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"LC_ALL": "C"})
    if not done.returncode:
        return []
    errors = re.findall(r"\.po:(\d+): (?!warning)(.*)", done.stderr.decode(errors="replace"))
    # The line numbers are those of the updated copy, so the line itself is quoted instead.
    lines = path.read_text("utf-8").split("\n")
    faults = [f"{lines[int(number) - 1]}: {error}" for number, error in errors]
    return faults or [done.stderr.decode(errors="replace")]
