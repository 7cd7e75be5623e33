"""Finds the strings that the source marks for translation.

Not with xgettext, so that the check runs wherever Python does, and can object to a string that is
marked but could never be looked up.
"""

import ast
import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parents[2]

_FUNCTION = re.compile(r"n?p?gettext(_lazy|_noop)?")
_STRING = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
# `templatize` blanks out all of a template but calls such as these.
_TEMPLATE_CALL = re.compile(rf"(n?p?gettext|_)\(({_STRING}(?:, {_STRING})*)")
_NOT_A_PLAIN_NAME = re.compile(r"%\(\w*[^\w)][^)]*\)s")


@dataclass
class Message:
    context: str
    singular: str
    plural: str = ""
    files: list[str] = field(default_factory=list)

    @property
    def id(self) -> str:
        """Short, and the same for as long as the English stays the same."""
        return hashlib.sha256(f"{self.context}\x04{self.singular}".encode()).hexdigest()[:8]


@dataclass
class Source:
    """`messages` are by id, in the order of the files, so that a screen's strings stay together."""

    messages: dict[str, Message] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)

    def add(self, function: str, texts: list[str], file: str, line: int) -> None:
        context = texts.pop(0) if "pgettext" in function else ""
        new = Message(context, texts[0], texts[1] if function.startswith("n") else "")
        if not new.singular:
            self.faults.append(f"{file}:{line}: an empty string cannot be translated")
            return
        if odd := _NOT_A_PLAIN_NAME.search(new.singular + new.plural):
            self.faults.append(f"{file}:{line}: {odd[0]} needs a plain name, given by “with”")
        known = self.messages.setdefault(new.id, new)
        if (known.context, known.singular) != (new.context, new.singular):
            self.faults.append(f"{file}:{line}: same id as “{known.singular}”; add a context")
        if new.plural and known.plural not in ("", new.plural):
            self.faults.append(f"{file}:{line}: “{new.singular}” has another plural elsewhere")
        known.plural = known.plural or new.plural
        if file not in known.files:
            known.files.append(file)


def read_source(root: Path = ROOT) -> Source:
    source = Source()
    for path in sorted((root / "rummitour").rglob("*.py")):
        if "migrations" not in path.parent.parts[len(root.parts) :]:
            _read_python(path.read_text("utf-8"), path.relative_to(root).as_posix(), source)
    for path in sorted((root / "templates").rglob("*")):
        if path.suffix in (".html", ".txt", ".svg", ".xml"):
            _read_template(path.read_text("utf-8"), path.relative_to(root).as_posix(), source)
    return source


def _read_python(text: str, file: str, source: Source) -> None:
    for function, call in _calls(ast.parse(text, file)):
        wanted = 1 + ("pgettext" in function) + function.startswith("n")
        arguments = call.args[:wanted]
        texts = [
            a.value for a in arguments if isinstance(a, ast.Constant) and isinstance(a.value, str)
        ]
        if len(texts) == wanted:
            source.add(function, texts, file, call.lineno)
        elif not all(isinstance(a, ast.Name | ast.Attribute | ast.Subscript) for a in arguments):
            # A variable may hold a string that was marked elsewhere; anything built here does not.
            source.faults.append(f"{file}:{call.lineno}: only a plain string can be translated")


def _calls(tree: ast.Module) -> Iterator[tuple[str, ast.Call]]:
    """Each call of a gettext function, under whatever name it was imported."""
    nodes = list(ast.walk(tree))
    imported = {n.asname: n.name for n in nodes if isinstance(n, ast.alias) and n.asname}
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
        function = imported.get(name, "gettext" if name == "_" else name)
        if _FUNCTION.fullmatch(function):
            yield function, call


def _read_template(text: str, file: str, source: Source) -> None:
    code = templatize(text, file)
    for call in _TEMPLATE_CALL.finditer(code):
        line = code.count("\n", 0, call.start()) + 1
        source.add(call[1], ast.literal_eval(f"[{call[2]}]"), file, line)
