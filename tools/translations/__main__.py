"""Updates the catalogues from the source, or checks them. It needs GNU gettext."""

import argparse
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from rummitour.settings import LANGUAGE_CODE, LANGUAGES
from tools.translations.catalogues import GettextError, format_faults, make_messages
from tools.translations.faults import catalogue_faults, source_faults

ROOT = Path(__file__).resolve().parents[2]
TRANSLATED = [code for code, _ in LANGUAGES if code != LANGUAGE_CODE]


def main(arguments: Sequence[str] | None = None, root: Path = ROOT) -> int:
    parser = argparse.ArgumentParser("python -m tools.translations", description=__doc__)
    parser.add_argument(
        "--check", action="store_true", help="change nothing; fail on anything missing or broken"
    )
    options = parser.parse_args(arguments)
    try:
        faults = source_faults(root) + _check_or_update(root, options.check)
    except (GettextError, OSError, SyntaxError) as error:
        faults = [str(error)]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


def _check_or_update(root: Path, check: bool) -> list[str]:
    faults = []
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        for path in make_messages(root, copy, TRANSLATED):
            if check:
                found = catalogue_faults(copy / path) + format_faults(copy / path)
                faults += [f"{path.as_posix()}: {fault}" for fault in found]
            else:
                (root / path).parent.mkdir(parents=True, exist_ok=True)
                (root / path).write_bytes((copy / path).read_bytes())
    return faults


if __name__ == "__main__":
    sys.exit(main())
