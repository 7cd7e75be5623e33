"""`python -m tools.translations`, run on a tiny project."""

import gettext
import io
import re
import shutil

import polib
import pytest

from tools.translations.__main__ import TRANSLATED, main

pytestmark = [
    pytest.mark.process,
    pytest.mark.skipif(not shutil.which("xgettext"), reason="needs GNU gettext"),
]

PYTHON = """
from django.utils.translation import gettext_lazy as _, ngettext, pgettext_lazy
_("Round " "%(n)d")
_("%s has %d")
_("Hello {name}")
pgettext_lazy("a tile", "joker")
ngettext("One game", "%(n)d games", 2)
"""
TEMPLATE = """
<p title="{% translate 'Table' %}">gettext("not marked") {{ name|default:_("Nobody’s") }}</p>
{% translate "Ask" context "the referee" %}
{% blocktranslate trimmed count n=wins %}
  <b>{{ n }}</b> win, 5%
{% plural %}<b>{{ n }}</b> wins, 5%{% endblocktranslate %}
"""


def po(root, language):
    return root / "rummitour" / "locale" / language / "LC_MESSAGES" / "django.po"


def contents(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


def translate(root, language, msgid, *forms):
    catalogue = polib.pofile(po(root, language))
    entry = catalogue.find(msgid)
    if entry.msgid_plural:
        entry.msgstr_plural = dict(enumerate(forms))
    else:
        [entry.msgstr] = forms
    catalogue.save()


@pytest.fixture(scope="module")
def translated(tmp_path_factory):
    """A project whose catalogues were made from nothing, and then filled."""
    root = tmp_path_factory.mktemp("project")
    for name, text in {
        "rummitour/words.py": PYTHON,
        "rummitour/club/migrations/0001.py": "_('Old')",
        "tests/test_words.py": "_('Test')",
        "templates/page.html": TEMPLATE,
    }.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, "utf-8")
    assert main([], root) == 0
    for language in TRANSLATED:
        catalogue = polib.pofile(po(root, language))
        count = int(re.search(r"nplurals=(\d)", catalogue.metadata["Plural-Forms"])[1])
        for entry in catalogue:
            plurals = [f"{form}{entry.msgid_plural}" for form in range(count)]
            forms = plurals if entry.msgid_plural else [entry.msgid + "я"]
            translate(root, language, entry.msgid, *forms)
    return root


@pytest.fixture
def root(translated, tmp_path):
    return shutil.copytree(translated, tmp_path / "project")


def test_it_finds_every_marked_string_and_no_other(root):
    assert {(e.msgctxt, e.msgid, e.msgid_plural) for e in polib.pofile(po(root, "de"))} == {
        (None, "Round %(n)d", ""),
        (None, "%s has %d", ""),
        (None, "Hello {name}", ""),
        ("a tile", "joker", ""),
        (None, "One game", "%(n)d games"),
        (None, "Table", ""),
        (None, "Nobody’s", ""),
        ("the referee", "Ask", ""),
        (None, "<b>%(n)s</b> win, 5%%", "<b>%(n)s</b> wins, 5%%"),
    }


def test_a_filled_catalogue_passes_the_check_and_gettext_reads_it(root):
    translate(root, "de", "One game", "Ein Spiel", "%(n)d Spiele")
    assert main(["--check"], root) == 0
    russian = gettext.GNUTranslations(io.BytesIO(polib.pofile(po(root, "ru")).to_binary()))
    assert russian.pgettext("a tile", "joker") == "jokerя"
    assert [russian.ngettext("One game", "", n)[0] for n in (21, 3, 11)] == ["0", "1", "2"]


def test_moving_lines_does_not_change_a_catalogue(root):
    main([], root)
    before = po(root, "de").read_bytes()
    (root / "rummitour/words.py").write_text("\n\n" + PYTHON)
    main([], root)
    assert po(root, "de").read_bytes() == before
    assert b"POT-Creation-Date" not in before


def test_changed_english_fails_the_check_and_replaces_the_old_entry(root, capsys):
    (root / "rummitour/words.py").write_text(PYTHON.replace("joker", "wild tile"))
    before = contents(root)
    assert main(["--check"], root) == 1
    assert "“wild tile”: not translated" in capsys.readouterr().err
    assert contents(root) == before

    assert main([], root) == 0
    entries = polib.pofile(po(root, "de"))
    assert entries.find("joker", include_obsolete_entries=True) is None
    assert [entry.msgid for entry in entries if not entry.translated()] == ["wild tile"]


def test_the_check_names_each_broken_placeholder_and_plural(root, capsys):
    broken = [
        ("de", "Round %(n)d", "Runde"),
        ("nl", "Round %(n)d", "Ronde %(nummer)d"),
        ("ru", "Round %(n)d", "Тур %(n)s"),
        ("de", "%s has %d", "%d hat %s"),
        ("nl", "%s has %d", "%s heeft %d %d"),
        ("de", "Hello {name}", "Hallo {Name}"),
        # The first Russian form also serves 21, so it needs its number.
        ("ru", "One game", "Одна игра", *["%(n)d игр"] * 3),
        ("nl", "One game", "Maar één vorm"),
    ]
    for entry in broken:
        translate(root, *entry)
    assert main(["--check"], root) == 1
    errors = capsys.readouterr().err.splitlines()
    for language, _, text, *_ in broken:
        assert any(f"/{language}/" in line and text in line for line in errors), text
