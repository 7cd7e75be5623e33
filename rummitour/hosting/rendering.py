"""A report in the format that someone asked for."""

from collections.abc import Callable

from rummitour.formats.report import Report, as_csv, as_json, as_text

_RENDERERS: dict[str, Callable[[Report], bytes]] = {"text": as_text, "json": as_json, "csv": as_csv}
FORMATS = tuple(_RENDERERS)


def render(report: Report, format: str) -> bytes:
    return _RENDERERS[format](report)
