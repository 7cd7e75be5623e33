"""Counting what an import does, and saying so."""

from dataclasses import asdict, dataclass, fields
from typing import Any, Self

from django.utils.translation import ngettext

from rummitour.imports.plan import Decision, ImportPlan


@dataclass(frozen=True)
class ImportCounts:
    """The numbers of games, except that `moved` and `joined` count nights.

    Each game of the sheet is `new`, `unchanged`, `corrected`, or `left` as it is stored.
    """

    new: int = 0
    unchanged: int = 0
    corrected: int = 0
    left: int = 0
    removed: int = 0
    moved: int = 0
    joined: int = 0

    @classmethod
    def of(cls, plan: ImportPlan) -> Self:
        kept, corrected = plan.matches(Decision.KEEP), plan.matches(Decision.CORRECT)
        return cls(
            new=len(plan.new_games),
            unchanged=sum(len(match.same) for match in kept + corrected),
            corrected=sum(len(match.changed) for match in corrected),
            left=sum(len(match.changed) for match in kept),
            removed=sum(len(match.missing) for match in corrected),
            moved=sum(match.new_date is not None for match in corrected),
            joined=len(plan.joining),
        )

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        return cls(**{field.name: stored.get(field.name, 0) for field in fields(cls)})

    def to_json(self) -> dict[str, int]:
        return asdict(self)

    def sentences(self) -> list[str]:
        """Say what the import did, and also if it stored nothing."""
        said = {
            "new": ngettext(
                "%(count)d game was imported.", "%(count)d games were imported.", self.new
            ),
            "unchanged": ngettext(
                "%(count)d game was skipped, because it is stored already.",
                "%(count)d games were skipped, because they are stored already.",
                self.unchanged,
            ),
            "corrected": ngettext(
                "%(count)d game was corrected.", "%(count)d games were corrected.", self.corrected
            ),
            "left": ngettext(
                "%(count)d game differs from the stored one, and was skipped.",
                "%(count)d games differ from the stored ones, and were skipped.",
                self.left,
            ),
            "removed": ngettext(
                "%(count)d game was removed.", "%(count)d games were removed.", self.removed
            ),
            "moved": ngettext(
                "%(count)d night was given another date.",
                "%(count)d nights were given other dates.",
                self.moved,
            ),
            "joined": ngettext(
                "%(count)d stored event was added to the season.",
                "%(count)d stored events were added to the season.",
                self.joined,
            ),
        }
        counts = self.to_json()
        shown = [name for name, n in counts.items() if n]
        if not {*shown} - {"unchanged", "left"}:
            shown.insert(0, "new")
        return [said[name] % {"count": counts[name]} for name in shown]
