"""Finds and replaces a person's name in free text."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from rummitour.engine.names import search_key

_SHORTEST_PART = 3
# Chinese, Japanese, Korean and Thai put no spaces around a name.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_LETTER = f"[^\\W_{_UNSPACED}]"
_CASE_ENDINGS = "ого|ому|ием|ий|ый|ой|ей|ая|ую|ым|им|ом|ем|ия|ию|ии|[аяуюеиыйь]"


def name_parts(name: str) -> list[str]:
    """Return the words of a name that can stand alone, which excludes initials, "van" and "de"."""
    words = re.findall(r"[^\s,.()]+", name)
    has_capitals = any(word[0].isupper() for word in words)
    return [
        word
        for word in words
        if not (has_capitals and word.islower())
        and not word.isdigit()
        and (len(word) >= _SHORTEST_PART or (len(word) > 1 and word.istitle()))
    ]


def name_forms(name: str) -> list[str]:
    """Return the ways to write a full name: as given, without middle names, and surname first."""
    parts = name_parts(name)
    if len(parts) < 2:
        return [name]
    first, last = parts[0], parts[-1]
    return [name, f"{first} {last}", f"{last}, {first}", f"{last} {first}"]


def short_forms(name: str) -> list[str]:
    """Return the short names, such as "Anna" or "A. Berg", that may refer to this person."""
    parts = name_parts(name)
    if len(parts) < 2:
        return parts
    first, last = parts[0], parts[-1]
    return [*parts, f"{first} {last[0]}.", f"{first[0]}. {last}"]


def replace_names(text: str, names: Mapping[str, str], spare: Iterable[str] = ()) -> str:
    """Replace each of `names`, ignoring case and accents, except inside a name in `spare`."""
    text = unicodedata.normalize("NFC", text)
    folded = "".join(map(_fold, text))
    wanted: dict[str, str | None] = {_fold_name(name): new for name, new in names.items()}
    wanted |= {_fold_name(name): None for name in spare}
    present = [name for name in wanted if name and _stem(name.split()[0]) in folded]
    if not any(wanted[name] is not None for name in present):
        return text
    present.sort(key=len, reverse=True)
    pattern = "|".join(f"({_name_pattern(name)})" for name in present)
    pieces, done = [], 0
    for match in re.finditer(pattern, folded):
        if (new := wanted[present[(match.lastindex or 1) - 1]]) is not None:
            pieces += [text[done : match.start()], new]
            done = match.end()
    return "".join([*pieces, text[done:]])


def _name_pattern(name: str) -> str:
    before = f"(?<!{_LETTER})" if re.match(_LETTER, name[0]) else ""
    after = f"(?!{_LETTER})" if re.match(_LETTER, name[-1]) else ""
    return before + r"\s+".join(map(_word_pattern, name.split())) + after


def _word_pattern(word: str) -> str:
    """Return a pattern that also matches a German or Dutch final s and Russian case endings."""
    if _is_declined(word):
        return f"{re.escape(_stem(word))}(?:{_CASE_ENDINGS})?"
    return re.escape(word) + ("s?" if len(word) >= _SHORTEST_PART and word[-1].isascii() else "")


def _stem(word: str) -> str:
    return re.sub("(ий|ый|ой|ая|[аяйь])$", "", word) if _is_declined(word) else word


def _is_declined(word: str) -> bool:
    return len(word) > _SHORTEST_PART and "а" <= word[-1] <= "я"


def _fold_name(name: str) -> str:
    return " ".join("".join(map(_fold, unicodedata.normalize("NFC", name))).split())


def _fold(letter: str) -> str:
    """Fold one letter to exactly one letter, so that folding keeps every position in the text."""
    plain = search_key(letter)
    return "'" if letter == "’" else plain if len(plain) == 1 else letter
