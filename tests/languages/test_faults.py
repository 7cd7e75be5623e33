import polib
import pytest

from tools.translations.catalogue import PLURAL_FORMS
from tools.translations.faults import entry_faults


def faults(english, text, **fields):
    return entry_faults(polib.POEntry(msgid=english, msgstr=text, **fields), PLURAL_FORMS["de"])


def plural_faults(language, *forms):
    entry = polib.POEntry(
        msgid="One game", msgid_plural="%(n)d games", msgstr_plural=dict(enumerate(forms))
    )
    return entry_faults(entry, PLURAL_FORMS[language])


@pytest.mark.parametrize(
    ("english", "text"),
    [
        ("%(a)s beat %(b)s", "%(b)s verlor gegen %(a)s"),
        ("%(total)+d, 50%%", "%(total)+d, 50 %%"),
        ('A <b>run</b> is <a href="%(url)s">this</a>', '<a href="%(url)s">Das</a> <b>Reihe</b>'),
        ("“{name}”", "„{name}“"),
        (", then ", ", dann "),
        ("Photos", "Foto's"),
    ],
)
def test_accepts(english, text):
    assert faults(english, text) == []


@pytest.mark.parametrize(
    ("english", "text", "fault"),
    [
        ("Round", " ", "not translated"),
        ("Round %(n)d", "Runde", "lacks %(n)d"),
        ("Round %(n)d", "Runde %(nummer)d", "has an unknown %(nummer)d"),
        ("Round %(n)s", "Runde %(n)d", "lacks %(n)s"),
        ("Round %(n)d", "Runde %(n)d zu 50 %", "a stray %"),
        ("%s has %d", "%d hat %s", "number and order"),
        ("line %s", "Zeile %s %s", "number and order"),
        ("Hello {name}", "Hallo {Name}", "lacks {name}"),
        ("<b>Run</b>", "<b>Reihe", "lacks </b>"),
        ("<b>Run</b>", "</b>Reihe<b>", "wrong order"),
        ('<a href="/a">Go</a>', '<a href="/b">Los</a>', 'has an unknown <a href="/b">'),
        ("Run", "<i>Reihe</i>", "has an unknown <i>"),
        ("“Run”", '"Reihe"', "straight quotation mark"),
        (", then ", ", dann", "space"),
    ],
)
def test_objects(english, text, fault):
    assert fault in "; ".join(faults(english, text))


def test_a_fuzzy_entry_is_not_translated():
    assert faults("Round", "Runde", flags=["fuzzy"]) == ["not translated"]


def test_every_plural_form_is_needed():
    assert plural_faults("ru", "%(n)d игра", "%(n)d игры", "%(n)d игр") == []
    assert plural_faults("ru", "%(n)d игра", "%(n)d игры") == ["needs 3 plural forms, and has 2"]
    assert plural_faults("de", "Ein Spiel", "") == ["form 1: not translated"]


def test_only_a_form_for_exactly_one_may_drop_the_number():
    assert plural_faults("de", "Ein Spiel", "%(n)d Spiele") == []
    assert plural_faults("de", "%(n)d Spiel", "%(n)d Spiele") == []
    assert plural_faults("ru", "Одна игра", "%(n)d игры", "%(n)d игр") == ["form 0: lacks %(n)d"]
