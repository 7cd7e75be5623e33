"""What can be wrong with one translation: a missing form, a broken placeholder, broken markup."""

import gettext
import re
from collections import Counter
from functools import cache

import polib

PLACEHOLDER = re.compile(r"%%|%(?:\(\w+\))?[-+#0]*\d*(?:\.\d+)?[sdfirg]|\{\w*(?::[^{}]*)?\}")
TAG = re.compile(r"<(/?)([a-zA-Z][\w-]*)[^<>]*>")
UNTRANSLATED = "not translated"

_VOID_TAGS = {"br", "img", "input", "wbr", "hr"}
# Templates trust a translation, so these would end an attribute, start a tag or break formatting.
_RISKY = {
    "%": "a stray %",
    '"': 'a straight quotation mark ("); use the language’s own',
    "<": "a stray <",
    ">": "a stray >",
    "{": "a stray {",
    "}": "a stray }",
}


@cache
def numbers_by_form(plural_forms: str) -> list[list[int]]:
    """For each form of a Plural-Forms header, the numbers up to 200 that take it."""
    header = re.fullmatch(r"nplurals=\s*([1-6]);\s*plural=([^;]+);?", plural_forms.strip())
    if header is None:
        raise ValueError(f"“{plural_forms}” is not a Plural-Forms header")
    form_of = gettext.c2py(header[2])
    return [[n for n in range(201) if form_of(n) == form] for form in range(int(header[1]))]


def forms_of(entry: polib.POEntry) -> list[str]:
    if entry.msgid_plural:
        return [text for _, text in sorted(entry.msgstr_plural.items())]
    return [entry.msgstr]


def entry_faults(entry: polib.POEntry, plural_forms: str) -> list[str]:
    forms = forms_of(entry)
    if entry.fuzzy or not any(form.strip() for form in forms):
        return [UNTRANSLATED]
    if not entry.msgid_plural:
        return _text_faults(entry.msgid, entry.msgstr)
    numbers = numbers_by_form(plural_forms)
    if sorted(entry.msgstr_plural) != list(range(len(numbers))):
        return [f"needs {len(numbers)} plural forms, and has {len(forms)}"]
    faults = []
    for index, form in enumerate(forms):
        found = _text_faults(entry.msgid_plural, form)
        # "One game" may drop its number, but not where the same form also serves 21.
        if numbers[index] == [1] and not _text_faults(entry.msgid, form):
            found = []
        faults += [f"form {index}: {fault}" for fault in found]
    return faults


def _text_faults(english: str, text: str) -> list[str]:
    if not text.strip():
        return [UNTRANSLATED]
    faults = _placeholder_faults(english, text) + _markup_faults(english, text)
    words, english_words = (PLACEHOLDER.sub("", TAG.sub("", each)) for each in (text, english))
    faults += [why for sign, why in _RISKY.items() if sign in words and sign not in english_words]
    if _margins(text) != _margins(english):
        faults.append("the space at its start or end differs from the English")
    return faults


def _placeholder_faults(english: str, text: str) -> list[str]:
    wanted, found = PLACEHOLDER.findall(english), PLACEHOLDER.findall(text)
    faults = [f"lacks {each}" for each in dict.fromkeys(wanted) if each not in found]
    faults += [f"has an unknown {each}" for each in dict.fromkeys(found) if each not in wanted]
    if not faults and _unnamed(wanted) != _unnamed(found):
        faults.append("placeholders without a name must keep their number and order")
    return faults


def _unnamed(placeholders: list[str]) -> list[str]:
    return [each for each in placeholders if not re.match(r"%%|%\(|\{\w", each)]


def _markup_faults(english: str, text: str) -> list[str]:
    wanted, found = (Counter(tag[0] for tag in TAG.finditer(each)) for each in (english, text))
    faults = [f"lacks {tag}" for tag in wanted - found]
    faults += [f"has an unknown {tag}" for tag in found - wanted]
    if not faults and _is_nested(english) and not _is_nested(text):
        faults.append("its tags close in the wrong order")
    return faults


def _is_nested(text: str) -> bool:
    opened: list[str] = []
    for closing, name in TAG.findall(text):
        if not closing and name not in _VOID_TAGS:
            opened.append(name)
        elif closing and (not opened or opened.pop() != name):
            return False
    return not opened


def _margins(text: str) -> tuple[str, str]:
    return text[: len(text) - len(text.lstrip())], text[len(text.rstrip()) :]
