"""The checks that gettext cannot make."""

import polib
import pytest

from tools.translations.__main__ import ROOT
from tools.translations.faults import entry_faults, source_faults


def faults(english, text, **fields):
    return entry_faults(polib.POEntry(msgid=english, msgstr=text, **fields))


def plural_faults(*forms):
    return faults(
        "One game", "", msgid_plural="<b>%(n)d</b> games", msgstr_plural=dict(enumerate(forms))
    )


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
def test_a_good_translation_is_accepted(english, text):
    assert faults(english, text) == []


@pytest.mark.parametrize(
    ("english", "text", "fault"),
    [
        ("Round", " ", "not translated"),
        ("Round", "Runde %(n)d", "has an unknown %(n)d"),
        ("Round %(n)d", "Runde %(n)d zu 50 %", "a stray %"),
        ("<b>Run</b>", "<b>Reihe", "lacks </b>"),
        ("<b>Run</b>", "</b>Reihe<b>", "wrong order"),
        ('<a href="/a">Go</a>', '<a href="/b">Los</a>', 'has an unknown <a href="/b">'),
        ("Run", "<i>Reihe</i>", "has an unknown <i>"),
        ("“Run”", '"Reihe"', "straight quotation mark"),
        (", then ", ", dann", "space"),
        ("%(event.name)s", "%(event.name)s", "needs a plain name"),
    ],
)
def test_a_broken_translation_is_refused(english, text, fault):
    assert fault in "; ".join(faults(english, text))


def test_a_fuzzy_entry_is_not_translated():
    assert faults("Round", "Runde", flags=["fuzzy"]) == ["not translated"]


def test_every_plural_form_is_checked():
    assert plural_faults("Ein Spiel", "<b>%(n)d</b> Spiele") == []
    assert plural_faults("Ein Spiel", "") == ["not translated"]
    assert plural_faults("Ein Spiel", "<b>%(n)d Spiele") == ["lacks </b>"]


@pytest.mark.parametrize(
    "code",
    [
        "_(f'Round {n}')",
        "_('Round %d' % n)",
        "ngettext('A game', 'Games' + s, n)",
        "f\"{_('Round')} 1\"",
        "from django.utils.translation import pgettext as _",
        "from django.utils.translation import gettext as say",
    ],
)
def test_a_string_that_makemessages_would_miss_is_refused(tmp_path, code):
    (tmp_path / "rummitour").mkdir()
    (tmp_path / "rummitour" / "bad.py").write_text(f"_('Good'), _(label)\n{code}")
    assert [fault.split(": ")[0] for fault in source_faults(tmp_path)] == ["rummitour/bad.py:2"]


def test_makemessages_can_find_all_of_the_products_strings():
    assert source_faults(ROOT) == []
