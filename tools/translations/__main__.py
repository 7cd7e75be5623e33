"""Updates the catalogues from the source, checks them, or helps to fill them in bulk."""

import argparse
import io
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from rummitour.settings import LANGUAGE_CODE, LANGUAGES
from tools.translations.catalogue import PLURAL_FORMS, Catalogue, lock
from tools.translations.source import ROOT, Source, read_source

TRANSLATED = sorted({*PLURAL_FORMS, *dict(LANGUAGES)} - {LANGUAGE_CODE})


def main(arguments: Sequence[str] | None = None, root: Path = ROOT) -> int:
    parser = argparse.ArgumentParser("python -m tools.translations", description=__doc__)
    task = parser.add_mutually_exclusive_group()
    task.add_argument("--check", action="store_true", help="fail on anything missing or broken")
    task.add_argument("--todo", metavar="LANG", help="print what is left to do, as JSON lines")
    task.add_argument(
        "--fill", nargs=2, metavar=("LANG", "FILE"), help="store JSON lines of [id, translation]"
    )
    options = parser.parse_args(arguments)
    language = options.fill[0] if options.fill else options.todo
    if language is not None and language not in TRANSLATED:
        parser.error(f"choose a language from {', '.join(TRANSLATED)}, or add it to LANGUAGES")

    try:
        source = read_source(root)
        if options.check:
            faults = check(source, root)
        elif options.todo:
            faults = print_todo(Catalogue(language, source, root))
        elif options.fill:
            faults = fill(language, Path(options.fill[1]), source, root)
        else:
            faults = update(source, root)
    except (OSError, ValueError, SyntaxError) as error:
        faults = [str(error)]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


def update(source: Source, root: Path) -> list[str]:
    for language in TRANSLATED:
        with lock():
            catalogue = Catalogue(language, source, root)
            catalogue.save()
        _report(catalogue)
    return source.faults


def check(source: Source, root: Path) -> list[str]:
    faults = list(source.faults)
    for language in TRANSLATED:
        catalogue = Catalogue(language, source, root)
        faults += [
            f"{language}: {message.files[0]}: {message.id} “{message.singular}”: {fault}"
            for message in source.messages.values()
            for fault in catalogue.faults(message.id)
        ]
        _report(catalogue)
    return faults


def print_todo(catalogue: Catalogue) -> list[str]:
    for message in catalogue.unfinished():
        record = {
            "id": message.id,
            "context": message.context,
            "singular": message.singular,
            "plural": message.plural,
            "file": message.files[0],
        }
        given = {key: value for key, value in record.items() if value}
        print(json.dumps(given, ensure_ascii=False, separators=(",", ":")))
    return []


def fill(language: str, path: Path, source: Source, root: Path) -> list[str]:
    """Stores the good lines, so that only the bad ones need to be sent again."""
    faults = []
    lines = path.read_text("utf-8-sig").split("\n")
    with lock():
        catalogue = Catalogue(language, source, root)
        for number, line in enumerate(lines, 1):
            if line.strip():
                faults += [f"line {number}: {fault}" for fault in _fill_line(catalogue, line)]
        catalogue.save()
    _report(catalogue)
    return faults


def _fill_line(catalogue: Catalogue, line: str) -> list[str]:
    try:
        record = json.loads(line)
        json.dumps(record, ensure_ascii=False).encode()  # Half a surrogate pair cannot be saved.
    except ValueError as error:
        return [f"not JSON ({error})"]
    match record:
        case [str(id), given] | {"id": str(id), "translation": given}:
            forms = given if isinstance(given, list) else [given]
            if all(isinstance(form, str) for form in forms):
                return [f"{id}: {fault}" for fault in catalogue.fill(id, forms)]
    return ['write ["id", "translation"], or ["id", ["form 0", "form 1"]] for a plural']


def _report(catalogue: Catalogue) -> None:
    total = len(catalogue.messages)
    done = total - len(catalogue.unfinished())
    print(f"{catalogue.language}: {done} of {total} translated", file=sys.stderr)


if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    sys.exit(main())
