"""The limits on a file's size. docs/files.md lists them."""

from rummitour.engine.refusal import Refusal

MEGABYTE = 1024 * 1024
MAX_FILE_BYTES = 20 * MEGABYTE
MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_ROWS = 500_000
# The heading is not one of the rows.
LAST_LINE = MAX_ROWS + 1
MAX_COLUMNS = 16_384
MAX_WORKBOOK_CELLS = 10_000_000


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise Refusal("file_too_large", most=MAX_FILE_BYTES // MEGABYTE)
