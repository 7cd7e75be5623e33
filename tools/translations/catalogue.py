"""One language's .po file, seen through the strings that the source has now."""

import tempfile
from pathlib import Path

import django
import polib
from django.utils.translation import to_locale
from filelock import FileLock

from tools.translations.faults import PLACEHOLDER, entry_faults, forms_of, numbers_by_form
from tools.translations.source import ROOT, Message, Source

# Another language takes Django's rule. For Russian that has a form which no whole number takes.
PLURAL_FORMS = {
    "de": "nplurals=2; plural=(n != 1);",
    "nl": "nplurals=2; plural=(n != 1);",
    "ru": "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : "
    "n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);",
}


def lock() -> FileLock:
    """Hold it from reading a catalogue to saving it, so that two translators lose nothing."""
    return FileLock(Path(tempfile.gettempdir()) / "rummitour-translations.lock")


class Catalogue:
    def __init__(self, language: str, source: Source, root: Path = ROOT) -> None:
        self.language = language
        self.messages = source.messages
        self.path = _path_in(root / "rummitour" / "locale", language)
        stored = polib.POFile()
        if self.path.exists():
            stored = polib.pofile(str(self.path), encoding="utf-8")
        self.header = stored.header
        self.plural_forms = stored.metadata.get("Plural-Forms") or _plural_forms(language)
        self.form_count = len(numbers_by_form(self.plural_forms))
        self.stored = {
            Message(entry.msgctxt or "", entry.msgid).id: entry
            for entry in stored
            if not entry.obsolete
        }

    def faults(self, id: str) -> list[str]:
        if id not in self.stored:
            return ["not in the catalogue"]
        if self.stored[id].msgid_plural != self.messages[id].plural:
            return ["the English plural has changed"]
        return entry_faults(self.stored[id], self.plural_forms)

    def unfinished(self) -> list[Message]:
        return [message for id, message in self.messages.items() if self.faults(id)]

    def fill(self, id: str, forms: list[str]) -> list[str]:
        """Takes the translation, or else returns what is wrong with it."""
        if id not in self.messages:
            return ["the source has no string with this id"]
        if not self.messages[id].plural and len(forms) != 1:
            return ["needs one translation, not a list"]
        entry = self._entry(self.messages[id], forms)
        if not (faults := entry_faults(entry, self.plural_forms)):
            self.stored[id] = entry
        return faults

    def save(self) -> None:
        """Writes the source's strings and no others, with nothing that changes by itself."""
        catalogue = polib.POFile(wrapwidth=0)
        catalogue.header = self.header
        catalogue.metadata = {
            "Project-Id-Version": "Rummitour",
            "Language": to_locale(self.language),
            "MIME-Version": "1.0",
            "Content-Type": "text/plain; charset=UTF-8",
            "Content-Transfer-Encoding": "8bit",
            "Plural-Forms": self.plural_forms,
        }
        catalogue.extend(self._entry(each, self._kept(each)) for each in self.messages.values())
        self.path.parent.mkdir(parents=True, exist_ok=True)
        draft = self.path.with_suffix(".draft")
        draft.write_text(str(catalogue), "utf-8", newline="\n")
        draft.replace(self.path)

    def _kept(self, message: Message) -> list[str]:
        old = self.stored.get(message.id)
        if old is not None and not old.fuzzy and old.msgid_plural == message.plural:
            return forms_of(old)
        return [""] * (self.form_count if message.plural else 1)

    def _entry(self, message: Message, forms: list[str]) -> polib.POEntry:
        old = self.stored.get(message.id)
        placeholders = PLACEHOLDER.findall(message.singular + message.plural)
        return polib.POEntry(
            msgctxt=message.context or None,
            msgid=message.singular,
            msgid_plural=message.plural,
            msgstr="" if message.plural else forms[0],
            msgstr_plural=dict(enumerate(forms)) if message.plural else {},
            occurrences=[(file, "") for file in message.files],
            tcomment="" if old is None else old.tcomment,
            flags=["python-format"] if any(p.startswith("%") for p in placeholders) else [],
        )


def _path_in(folder: Path, language: str) -> Path:
    return folder / to_locale(language) / "LC_MESSAGES" / "django.po"


def _plural_forms(language: str) -> str:
    if language in PLURAL_FORMS:
        return PLURAL_FORMS[language]
    path = _path_in(Path(django.__file__).parent / "conf" / "locale", language)
    if not path.exists():
        raise ValueError(f"Django does not know the language “{language}”")
    return polib.pofile(str(path)).metadata["Plural-Forms"]
