"""A right-to-left pseudo-locale, to find text that escapes translation.

from tests.languages.pseudo import escaped, pseudo_locale  # noqa: F401

def test_page(client, pseudo_locale):
    assert escaped(client.get("/").content.decode(), {"Anna Berg"}) == []
"""

import re
from functools import cache
from html.parser import HTMLParser

import polib
import pytest
from django.utils import translation

from tools.translations.faults import PLACEHOLDER, TAG
from tools.translations.source import read_source

# It borrows the code of Hebrew, which Django lays out from the right, and in which Django's own
# dates and messages have no Latin letter. So any Latin word outside the marks has escaped.
LANGUAGE = "he"
ALWAYS_KNOWN = {"Rummitour", "Rummikub"}

_KEPT = re.compile(rf"{TAG.pattern}|{PLACEHOLDER.pattern}|&#?\w+;")
_MARKED = re.compile(r"⟦[^⟦⟧]*⟧")
_ADDRESS = re.compile(r"https?://\S+")
_LATIN_WORD = re.compile(r"[A-Za-z]{2,}")
_SPOKEN = ("aria-label", "title", "placeholder", "alt")
_NOT_PROSE = {"script", "style", "code", "kbd", "textarea"}
_VOID = {"area", "base", "br", "col", "hr", "img", "input", "link", "meta", "source", "wbr"}


def mark(english):
    """Placeholders and tags stay outside the marks, so that English put into one shows too."""
    pieces, start = [], 0
    for kept in _KEPT.finditer(english):
        pieces += [_wrap(english[start : kept.start()]), kept[0]]
        start = kept.end()
    return "".join([*pieces, _wrap(english[start:])])


def _wrap(text):
    return f"⟦{text}⟧" if text.strip() else text


@cache
def _compiled():
    catalogue = polib.POFile()
    catalogue.metadata = {
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": "nplurals=2; plural=(n != 1);",
    }
    for message in read_source().messages.values():
        entry = polib.POEntry(msgctxt=message.context or None, msgid=message.singular)
        if message.plural:
            entry.msgid_plural = message.plural
            entry.msgstr_plural = {0: mark(message.singular), 1: mark(message.plural)}
        else:
            entry.msgstr = mark(message.singular)
        catalogue.append(entry)
    return catalogue.to_binary()


@pytest.fixture
def pseudo_locale(settings, tmp_path):
    """Makes it the only language, for the test client and the browser alike. Gives its code."""
    folder = tmp_path / "pseudo" / LANGUAGE / "LC_MESSAGES"
    folder.mkdir(parents=True)
    (folder / "django.mo").write_bytes(_compiled())
    settings.LOCALE_PATHS = [tmp_path / "pseudo"]
    settings.LANGUAGES = [(LANGUAGE, "⟦Pseudo⟧")]
    settings.LANGUAGE_CODE = LANGUAGE
    with translation.override(LANGUAGE, deactivate=True):
        yield LANGUAGE


def escaped(page, known=()):
    """The texts of an HTML page that have a Latin word which is neither marked nor `known`.

    `known` are data: names and the like, whole or word by word. Code, addresses, single letters
    and whatever is inside translate="no" pass.
    """
    data = {word for name in {*known, *ALWAYS_KNOWN} for word in _LATIN_WORD.findall(str(name))}
    reader = _Reader()
    reader.feed(page)
    reader.close()
    found = [
        " ".join(text.split())
        for text in reader.texts
        if set(_LATIN_WORD.findall(_ADDRESS.sub(" ", _MARKED.sub(" ", text)))) - data
    ]
    return list(dict.fromkeys(found))


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts = []
        self.open = []  # (tag, whether its text is exempt)

    def handle_starttag(self, tag, attrs):
        attributes = {name: value or "" for name, value in attrs}
        self.texts += [attributes[name] for name in _SPOKEN if name in attributes]
        if tag == "input" and attributes.get("type") in ("submit", "button", "reset"):
            self.texts.append(attributes.get("value", ""))
        if tag == "meta" and attributes.get("name") == "description":
            self.texts.append(attributes.get("content", ""))
        if tag == "optgroup":
            self.texts.append(attributes.get("label", ""))
        if tag not in _VOID:
            self.open.append((tag, tag in _NOT_PROSE or attributes.get("translate") == "no"))

    def handle_endtag(self, tag):
        if any(name == tag for name, _ in self.open):
            while self.open.pop()[0] != tag:
                pass

    def handle_data(self, data):
        if not any(exempt for _, exempt in self.open):
            self.texts.append(data)
