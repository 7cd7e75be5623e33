"""Checks of the source and the catalogues that gettext cannot make."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import polib

PLACEHOLDER = re.compile(r"%%|%(?:\(\w+\))?[-+#0]*\d*(?:\.\d+)?[sdfirg]|\{\w*(?::[^{}]*)?\}")
TAG = re.compile(r"<(/?)([a-zA-Z][\w-]*)[^<>]*>")
UNTRANSLATED = "not translated"

_GETTEXT_FUNCTION = re.compile(r"_|n?p?gettext(_lazy|_noop)?")
_NOT_A_PLAIN_NAME = re.compile(r"%\(\w*[^\w)][^)]*\)s")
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


def source_faults(root: Path) -> list[str]:
    """Finds the marked strings in Python files that `makemessages` would silently miss."""
    return [
        f"{path.relative_to(root).as_posix()}:{line}: {fault}"
        for path in sorted((root / "rummitour").rglob("*.py"))
        for line, fault in _python_faults(ast.parse(path.read_bytes(), path))
    ]


def _python_faults(tree: ast.Module) -> Iterator[tuple[int, str]]:
    # A variable may hold a string that was marked elsewhere; a string built in the call does not.
    plain = ast.Constant | ast.Name | ast.Attribute | ast.Subscript
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and (name := _gettext_name(node)):
            texts = node.args[: 1 + ("pgettext" in name) + name.startswith("n")]
            if not all(isinstance(text, plain) for text in texts):
                yield node.lineno, "only a plain string can be translated"
        elif isinstance(node, ast.JoinedStr) and any(map(_gettext_name, ast.walk(node))):
            yield node.lineno, "gettext cannot see into an f-string; translate the text before it"
        elif isinstance(node, ast.alias) and _hides_gettext(node):
            yield node.lineno, f"gettext does not know {node.name} as “{node.asname}”"


def _hides_gettext(alias: ast.alias) -> bool:
    """Tells whether an import gives a gettext function a name that `makemessages` misreads."""
    is_usual = alias.asname is None or (alias.asname == "_" and alias.name.startswith("gettext"))
    return not is_usual and bool(_GETTEXT_FUNCTION.fullmatch(alias.name))


def _gettext_name(node: ast.AST) -> str:
    """Returns the name of the gettext function that `node` calls, or an empty string."""
    if not isinstance(node, ast.Call):
        return ""
    name: str = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
    return name if _GETTEXT_FUNCTION.fullmatch(name) else ""


def catalogue_faults(path: Path) -> list[str]:
    """Returns the faults of every entry in a .po file, each with its English text."""
    entries = polib.pofile(str(path), encoding="utf-8")
    return [f"“{entry.msgid}”: {fault}" for entry in entries for fault in entry_faults(entry)]


def entry_faults(entry: polib.POEntry) -> list[str]:
    """Returns what is wrong with one entry, apart from the placeholders, which `msgfmt` checks."""
    if odd := _NOT_A_PLAIN_NAME.search(entry.msgid + entry.msgid_plural):
        return [f"{odd[0]} needs a plain name, given by “with”"]
    forms = list(entry.msgstr_plural.values()) or [entry.msgstr]
    if entry.fuzzy or not all(form.strip() for form in forms):
        return [UNTRANSLATED]
    english = entry.msgid_plural or entry.msgid
    return [
        fault
        for form in forms
        # A plural form may follow either the English singular or the English plural.
        if _text_faults(entry.msgid, form)
        for fault in _text_faults(english, form)
    ]


def _text_faults(english: str, text: str) -> list[str]:
    faults = _markup_faults(english, text)
    # msgfmt looks at placeholders only where the English has some.
    if not PLACEHOLDER.search(english):
        faults += [f"has an unknown {each}" for each in PLACEHOLDER.findall(text)]
    words, english_words = (PLACEHOLDER.sub("", TAG.sub("", each)) for each in (text, english))
    faults += [why for sign, why in _RISKY.items() if sign in words and sign not in english_words]
    if _margins(text) != _margins(english):
        faults.append("the space at its start or end differs from the English")
    return faults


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
