import gettext
import io
import json

import polib
import pytest

from tools.translations.__main__ import TRANSLATED, main
from tools.translations.source import read_source

PYTHON = """
from django.utils import translation
from django.utils.translation import gettext_lazy as _, ngettext, pgettext_lazy as in_context
_("Round " "%(n)d")
in_context("a tile", "joker")
ngettext("%(n)d game", "%(n)d games", 2)
f"{translation.gettext('Table')}"
"""
TEMPLATE = """
<p title="{% translate 'Table' %}">gettext("not marked") {{ name|default:_("Nobody’s") }}</p>
{% translate "Ask" context "the referee" %}
{% blocktranslate trimmed count n=wins %}
  <b>{{ n }}</b> win, 5%
{% plural %}<b>{{ n }}</b> wins, 5%{% endblocktranslate %}
"""


@pytest.fixture
def root(tmp_path):
    for name, text in {
        "rummitour/words.py": PYTHON,
        "rummitour/club/migrations/0001.py": "_('Old')",
        "tests/test_words.py": "_('Test')",
        "templates/page.html": TEMPLATE,
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    return tmp_path


@pytest.fixture
def run(root, capsys):
    def tool(*arguments):
        return main([str(each) for each in arguments], root), *capsys.readouterr()

    return tool


def todo(run, language):
    return [json.loads(line) for line in run("--todo", language)[1].splitlines()]


def fill(run, root, language, *records):
    lines = [each if isinstance(each, str) else json.dumps(each) for each in records]
    (root / "done.jsonl").write_text("\n".join(lines))
    return run("--fill", language, root / "done.jsonl")


def fill_all(run, root):
    for language in TRANSLATED:
        forms = polib.pofile(po(root, language)).find("%(n)d game").msgstr_plural
        records = [
            [
                r["id"],
                [f"{i}{r['plural']}" for i in forms] if "plural" in r else r["singular"] + "я",
            ]
            for r in todo(run, language)
        ]
        assert fill(run, root, language, *records)[0] == 0


def po(root, language):
    return root / "rummitour" / "locale" / language.replace("-", "_") / "LC_MESSAGES" / "django.po"


def test_finds_every_marked_string_and_no_other(root):
    assert [(m.context, m.singular, m.plural) for m in read_source(root).messages.values()] == [
        ("", "Round %(n)d", ""),
        ("a tile", "joker", ""),
        ("", "%(n)d game", "%(n)d games"),
        ("", "Table", ""),
        ("", "Nobody’s", ""),
        ("the referee", "Ask", ""),
        ("", "<b>%(n)s</b> win, 5%%", "<b>%(n)s</b> wins, 5%%"),
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("rummitour/bad.py", "_(f'Round {n}')"),
        ("rummitour/bad.py", "_('Round %d' % n)"),
        ("templates/bad.html", "{% blocktranslate %}{{ event.name }}{% endblocktranslate %}"),
    ],
)
def test_objects_to_a_string_that_could_never_be_translated(root, run, name, text):
    (root / name).write_text(text)
    code, _, errors = run()
    assert code == 1
    assert f"{name}:1: " in errors


def test_the_products_own_strings_can_all_be_translated():
    assert read_source().faults == []


def test_from_nothing_to_a_catalogue_that_gettext_reads(root, run):
    assert run("--check")[0] == 1
    assert run()[0] == 0
    assert "“Round %(n)d”: not translated" in run("--check")[2]
    fill_all(run, root)
    assert (run("--check")[0], todo(run, "ru")) == (0, [])
    russian = gettext.GNUTranslations(io.BytesIO(polib.pofile(po(root, "ru")).to_binary()))
    assert russian.pgettext("a tile", "joker") == "jokerя"
    assert [russian.ngettext("%(n)d game", "", n)[0] for n in (21, 3, 11)] == ["0", "1", "2"]


def test_an_update_follows_the_source_and_changes_nothing_else(root, run):
    run()
    fill_all(run, root)
    before = po(root, "de").read_bytes()
    (root / "rummitour/words.py").write_text("\n\n" + PYTHON)
    run()
    assert po(root, "de").read_bytes() == before

    (root / "rummitour/words.py").write_text(PYTHON.replace("joker", "wild tile"))
    assert "“wild tile”: not in the catalogue" in run("--check")[2]
    run()
    assert "joker" not in po(root, "de").read_text("utf-8")
    assert [record["singular"] for record in todo(run, "de")] == ["wild tile"]


def test_the_check_finds_a_placeholder_broken_in_an_editor(root, run):
    run()
    fill_all(run, root)
    text = po(root, "nl").read_text("utf-8")
    po(root, "nl").write_text(text.replace("%(n)dя", "%(m)d"), "utf-8")
    code, _, errors = run("--check")
    assert code == 1
    assert "nl: rummitour/words.py" in errors
    assert "lacks %(n)d" in errors


def test_fill_keeps_the_good_lines_and_names_the_bad(root, run):
    round_, joker, games, *_ = (record["id"] for record in todo(run, "de"))
    good = {"id": joker, "translation": "Joker"}
    bad = [[round_, "Runde"], [games, "Spiele"], ["0", "Null"], "{", [joker, 7], [joker, "\ud800"]]
    code, _, errors = fill(run, root, "de", good, *bad)
    assert code == 1
    assert [line.split(":")[0] for line in errors.splitlines()[1:]] == [
        f"line {number}" for number in range(2, 8)
    ]
    assert [each.msgstr for each in polib.pofile(po(root, "de")).translated_entries()] == ["Joker"]
