"""Compiles the translations without gettext. `run.py` and the wheel's build both call it."""

from pathlib import Path

import polib


def compile_translations() -> None:
    for source in (Path(__file__).parent / "locale").glob("*/LC_MESSAGES/*.po"):
        compiled = source.with_suffix(".mo")
        if not compiled.exists() or compiled.stat().st_mtime <= source.stat().st_mtime:
            polib.pofile(str(source)).save_as_mofile(str(compiled))


if __name__ == "__main__":
    compile_translations()
