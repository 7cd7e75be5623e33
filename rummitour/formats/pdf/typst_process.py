"""The child process of `press`: a document as JSON on standard input, its PDF on standard output.

It imports nothing of ours, so that it starts quickly. A letter that no font has goes to standard
output in place of the PDF, with the exit code `NO_FONT`.
"""

import os
import re
import sys
import unicodedata
from pathlib import Path

import typst

NO_FONT = 3

_OWN_FONTS = Path(__file__).with_name("fonts")
_SAMPLE = b'#set text(font: "Noto Sans")\n#sys.inputs.text'
_LAST_PLAIN = "~"


def compile_pdf(source: Path | bytes, root: Path, fonts: typst.Fonts, **inputs: str) -> bytes:
    compiler = typst.Compiler(root=root, font_paths=fonts, sys_inputs=inputs)
    # Only PDF/A makes a missing letter an error instead of a box. Tags would cost many megabytes.
    pdf = compiler.compile(source, pdf_standards=["a-2b"], pdf_tags=False)  # type: ignore[type-var]
    assert isinstance(pdf, bytes)
    return pdf


def unprintable(characters: list[str], root: Path, fonts: typst.Fonts) -> str | None:
    """One of `characters` that these fonts lack, found by halving."""
    try:
        compile_pdf(_SAMPLE, root, fonts, text=" ".join(characters))
    except typst.TypstError:
        if len(characters) == 1:
            return characters[0]
        half = len(characters) // 2
        return unprintable(characters[:half], root, fonts) or unprintable(
            characters[half:], root, fonts
        )
    return None


def fonts_for(characters: list[str], root: Path) -> typst.Fonts:
    """Looking through the system's fonts is slow, and is left out unless a name needs them."""
    own = typst.Fonts(False, True, [_OWN_FONTS])
    if unprintable(characters, root, own) is None:
        return own
    folders = filter(None, os.environ.get("TYPST_FONT_PATHS", "").split(os.pathsep))
    system = not os.environ.get("TYPST_IGNORE_SYSTEM_FONTS")
    return typst.Fonts(system, True, [_OWN_FONTS, *map(Path, folders)])


def main(layout: Path) -> int:
    data = sys.stdin.buffer.read().decode()
    # JSON has control characters as escapes, and no font draws them.
    data = re.sub(r"(\\[\\n])|\\u00[01].|\\[bfrt]", lambda found: found[1] or " ", data)
    characters = sorted(each for each in set(data) if each > _LAST_PLAIN)
    fonts = fonts_for(characters, layout.parent)
    while lacking := unprintable(characters, layout.parent, fonts):
        if unicodedata.category(lacking).startswith("L"):
            sys.stdout.buffer.write(lacking.encode())
            return NO_FONT
        # A name can be read without its emoji.
        characters.remove(lacking)
        data = data.replace(lacking, "")
    sys.stdout.buffer.write(compile_pdf(layout, layout.parent, fonts, data=data))
    return 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
