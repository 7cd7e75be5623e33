"""Which Windows code page makes the most likely names of some bytes.

General detectors need more text than a list of names has, so only four pages are weighed,
by how odd the words look in each.
"""

import re
from itertools import islice

# In order of preference on a tie.
CODE_PAGES = ("windows-1252", "windows-1250", "windows-1251", "windows-1255")

_WORD = re.compile(rb"[A-Za-z\x80-\xff]{1,40}")
_HIGH_BYTE = re.compile(rb"[\x80-\xff]")
_WINDOW = 4096
_MOST_WINDOWS = 50
_MOST_WORDS = 2000

_VOWEL = "[aeiouyáéíóúý]"
_ODDITIES = [
    (weight, re.compile(pattern))
    for weight, pattern in (
        (20, "\ufffd"),
        # Signs inside a word, and alphabets mixed in one.
        (6, r"[¡-¬®-³µ¶¸-¿×÷ˇ˘˛˝˙†‡‰ƒˆ˜₪\u05b0-\u05c3](?<!^[¡¿«])(?<!»$)"),
        (8, "[a-z][Ѐ-ӿא-ת]|[Ѐ-ӿא-ת][a-z]"),
        (4, "[à-ÿĀ-ž](?=[à-ÿĀ-ž]{2})"),
        (4, "^[à-ÿĀ-ž]{2}$"),
        # Western letters where a Central European one would be at home.
        (2, f"(?<!i)è{_VOWEL}|[aeoáéíóú]è|iè$|ièk|^è.|[øòì]{_VOWEL}|[aeiouáéí][øì]|ø$"),
        (2, f"{_VOWEL}æ|æ$|ñ(?!{_VOWEL})|ì.|ù.|[ðþ]|œ(?!u)|ÿ|ê(?:[bdkgp]|c[ik]|$)|ã(?![oe]|$)"),
        (2, "(?<=[šž]).*[èøìòùæ]|[èøæ].*[šžý]|^[õß]|õ(?!e)"),
        # And the other way round.
        (2, f"(?<!{_VOWEL})[čřćň](?!{_VOWEL}|ě)|ń{_VOWEL}|[ŕĺ]|ă[oe]|ďs|{_VOWEL}ď{_VOWEL}|őe"),
        # Rare Cyrillic letters, and letters that cannot begin or end a word.
        (2, "[ђѓљњћќџѕјъ]|^[ьы]|[аеиоуыэюя][ьы]|[бвгджзклмнпрстфхцчшщ]й"),
        (1, "[бвгджзклмнпрстфхцчшщ]{3}|[аеиоуыэюя]{3}"),
        (3, "[ךםןףץ](?=[א-ת])|[כמנפצ]$|[װ-״]"),
    )
]
_CAPITAL_INSIDE = 3
_CYRILLIC = re.compile("[а-я]")


def likely_code_pages(data: bytes) -> tuple[str, ...]:
    """All of `CODE_PAGES`, best first."""
    words = list(islice(_accented_words(data), _MOST_WORDS))

    def oddness(page: str) -> int:
        return sum(_oddness(word.decode(page, "replace")) for word in words)

    return tuple(sorted(CODE_PAGES, key=oddness))


def _accented_words(data: bytes) -> dict[bytes, None]:
    words: dict[bytes, None] = {}
    position = 0
    for _ in range(_MOST_WINDOWS):
        if not (found := _HIGH_BYTE.search(data, position)):
            break
        position = found.start() + _WINDOW
        window = data[max(0, found.start() - 40) : position]
        words.update((word, None) for word in _WORD.findall(window) if not word.isascii())
    return words


def _oddness(word: str) -> int:
    lower = word.lower()
    score = sum(weight * len(pattern.findall(lower)) for weight, pattern in _ODDITIES)
    if word == lower:
        # Hebrew, which has no capitals, looks like this when read as Cyrillic.
        score += bool(_CYRILLIC.match(word))
    elif not (word.istitle() or word.isupper()):
        score += _CAPITAL_INSIDE
    return score
