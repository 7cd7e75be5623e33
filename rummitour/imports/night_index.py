"""Finding the few stored nights that are worth aligning with a night of a sheet."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import chain

from rummitour.imports.alignment import SheetNight, align
from rummitour.imports.compared_games import ComparedGame, StoredNight

_MAX_CANDIDATES = 4


class NightIndex:
    """Stored nights by their players, by their results, and by their sequence of winners."""

    def __init__(self, nights: Sequence[StoredNight]) -> None:
        self._with: defaultdict[object, list[StoredNight]] = defaultdict(list)
        for night in nights:
            games = [night.games[index] for index in night.free]
            for key in {*_result_keys(games), *(game.company for game in games)}:
                self._with[key].append(night)
            self._with[_outline(games)].append(night)

    def rivals_of(self, night: StoredNight) -> int:
        """Count the nights at which the players of this night's first game also met."""
        return max(1, len(self._with.get(night.games[0].company, ())))

    def candidates(self, sheet: SheetNight) -> Iterator[StoredNight]:
        games = [sheet.games[index] for index in sheet.free]
        found = self._sharing(set(_result_keys(games)))
        date = sheet.date or datetime.date.min
        alike = sorted(self._with.get(_outline(games), ()), key=lambda n: abs(n.date - date))
        found += alike[:_MAX_CANDIDATES] + self._sharing({game.company for game in games})
        trials = {night: align(night, sheet, False).evidence for night in dict.fromkeys(found)}
        for night in sorted(trials, key=lambda night: -trials[night]):
            if night.free and sheet.free and night.date != sheet.date:
                yield night

    def _sharing(self, keys: Collection[object]) -> list[StoredNight]:
        counts = Counter(chain.from_iterable(self._with.get(key, ()) for key in keys))
        return [night for night, _count in counts.most_common(_MAX_CANDIDATES)]


def _result_keys(games: Sequence[ComparedGame]) -> Iterator[object]:
    return ((game.company, game.losses) for game in games if game.losses)


def _outline(games: Sequence[ComparedGame]) -> object:
    """Return who played and who won, keeping each company's games in order."""
    return tuple((game.company, game.winners) for game in sorted(games, key=lambda g: g.company))
