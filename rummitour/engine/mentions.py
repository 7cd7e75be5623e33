"""Finding a person's name in free text."""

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
    """The words that someone might be called by alone: not initials, nor "van" and "de"."""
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
    """The whole name as it may be written: also without middle names, or surname first."""
    parts = name_parts(name)
    if len(parts) < 2:
        return [name]
    first, last = parts[0], parts[-1]
    return [name, f"{first} {last}", f"{last}, {first}", f"{last} {first}"]


def short_forms(name: str) -> list[str]:
    """What may mean this person where they are known to be present."""
    parts = name_parts(name)
    if len(parts) < 2:
        return parts
    first, last = parts[0], parts[-1]
    return [*parts, f"{first} {last[0]}.", f"{first[0]}. {last}"]


def replace_names(text: str, names: Mapping[str, str], spare: Iterable[str] = ()) -> str:
    """Replace each of `names`, whatever its case and accents, but not inside a name to `spare`."""
    text = unicodedata.normalize("NFC", text)
    folded = "".join(map(_fold, text))
    wanted: dict[str, str | None] = {_fold_name(name): new for name, new in names.items()}
    wanted |= {_fold_name(name): None for name in spare}
    present = [name for name in wanted if name and _stem(name.split()[0]) in folded]
    if not any(wanted[name] is not None for name in present):
        return text
    present.sort(key=len, reverse=True)
    pattern = "|".join(f"({_whole(name)})" for name in present)
    pieces, done = [], 0
    for match in re.finditer(pattern, folded):
        if (new := wanted[present[(match.lastindex or 1) - 1]]) is not None:
            pieces += [text[done : match.start()], new]
            done = match.end()
    return "".join([*pieces, text[done:]])


def _whole(name: str) -> str:
    before = f"(?<!{_LETTER})" if re.match(_LETTER, name[0]) else ""
    after = f"(?!{_LETTER})" if re.match(_LETTER, name[-1]) else ""
    return before + r"\s+".join(map(_inflected, name.split())) + after


def _inflected(word: str) -> str:
    """As German and Dutch add an s to a name, and Russian declines it."""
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
    """Always one letter for one, so that places in the folded text are places in the text."""
    plain = search_key(letter)
    return "'" if letter == "’" else plain if len(plain) == 1 else letter
