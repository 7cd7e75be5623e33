"""Turn the bytes of a text file into text."""

import codecs
import re

import chardet

from rummitour.engine.refusal import Refusal

# Each further code page makes chardet wrong more often on a short list of names.
CODE_PAGES = ("windows-1252", "windows-1250", "windows-1251", "windows-1255", "mac-roman")
ENCODINGS = ("utf-8", "utf-16", *CODE_PAGES)

_WITH_BYTE_ORDER_MARK = ("utf-8-sig", "utf-16", "utf-32")
_DETECTED = ("ascii", "utf-16-le", "utf-16-be", *_WITH_BYTE_ORDER_MARK, *ENCODINGS)
_USUAL_NAMES = {codecs.lookup(name).name: name for name in ENCODINGS}
_USUAL_NAMES |= {"ascii": "utf-8", "utf-8-sig": "utf-8"}
_NOT_FOR_FILES = ("idna", "punycode", "unicode-escape", "raw-unicode-escape", "utf-7", "undefined")
_MARKUP = re.compile(r'\s*(?:<[?!]|<(?:html|table|meta)\b|\{\\rtf|\{\s*"|\[\s*[{\["])', re.I)


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """Return the text and the encoding that was used. A byte-order mark overrules `encoding`."""
    chosen = _codec_name(encoding) if encoding else None
    detected = chardet.detect(
        data, include_encodings=_DETECTED, max_bytes=len(data) + 1, compat_names=False
    )["encoding"]
    codec = detected if detected in _WITH_BYTE_ORDER_MARK else chosen or detected
    if codec is None:
        raise Refusal("not_a_sheet")
    used = _USUAL_NAMES.get(codec, codec)
    try:
        text = data.decode(codec)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        refusal = Refusal("not_in_encoding", encoding=used, option="encoding", choices=ENCODINGS)
        raise refusal.at(line=line) from None
    # Files joined end to end have byte-order marks inside, and DOS ended a file with Ctrl+Z.
    text = text.replace("\ufeff", "").replace("\x00", "").rstrip("\x1a")
    if _MARKUP.match(text[:4096]):
        raise Refusal("not_a_sheet")
    return text, used


def _codec_name(encoding: str) -> str:
    try:
        name = codecs.lookup(encoding).name
        if name not in _NOT_FOR_FILES:
            "a".encode(name)  # Codecs such as zip are not for text.
            return name
    except (LookupError, ValueError):
        pass
    raise Refusal("unknown_encoding", text=encoding, option="encoding", choices=ENCODINGS)
