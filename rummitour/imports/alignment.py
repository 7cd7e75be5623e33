"""Pairing the games of one stored night with those of one date in a sheet, and weighing the pairs.

Evidence is counted in bits: with ten bits, chance would give such pairs once in 2 ** 10 times.
"""

import datetime
import math
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from rapidfuzz.distance import Levenshtein

from rummitour.formats.results import FiledGame
from rummitour.imports.compared_games import Company, ComparedGame, StoredNight

# What a game without a pair takes from the evidence. Equal winners alone are mostly chance.
_MISS_WITH_FIGURES, _MISS_WITHOUT_FIGURES = 2, 4
_MAX_BITS_FOR_A_SEATING = 3
_MAX_EQUAL_GAMES_TRIED = 50


class SheetNight:
    """A sheet's games of one date, or its undated games. `free` has the unpaired indexes."""

    def __init__(
        self, date: datetime.date | None, filed: list[FiledGame], games: list[ComparedGame]
    ) -> None:
        self.date, self.filed, self.games = date, filed, games
        self.free = dict.fromkeys(range(len(games)))
        self.free_of: defaultdict[Company, dict[int, None]] = defaultdict(dict)
        for index, game in enumerate(games):
            self.free_of[game.company][index] = None
        self._by_result: dict[Company, dict[object, deque[int]]] = {}

    def take(self, index: int) -> None:
        del self.free[index], self.free_of[self.games[index].company][index]

    def equal_to(self, game: ComparedGame, winners_suffice: bool) -> Iterator[deque[int]]:
        """Yield the groups of games that may have this result. Some may be taken already."""
        if (groups := self._by_result.get(game.company)) is None:
            groups = self._by_result[game.company] = defaultdict(deque)
            for index in self.free_of[game.company]:
                each = self.games[index]
                groups[each.winners, each.losses].append(index)
                groups[each.winners].append(index)
        keys: list[object] = []
        if game.losses:
            losses = {game.losses, game.losses_under(self.games[0].rules)}
            keys += [(game.winners, each) for each in losses]
        if winners_suffice:
            keys.append((game.winners, None) if game.losses else game.winners)
        for group in filter(None, map(groups.get, keys)):
            while group and group[0] not in self.free:
                group.popleft()
            yield group


@dataclass
class Alignment:
    """`pairs` maps the index of a stored game to that of an equal game in the sheet."""

    pairs: dict[int, int]
    evidence: float
    has_figures: bool


def align(stored: StoredNight, sheet: SheetNight, any_order: bool) -> Alignment:
    """Pair the free games. Games without figures pair only in order, unless `any_order` is set."""
    by_company = defaultdict(list)
    for index in stored.free:
        by_company[stored.games[index].company].append(index)
    pairs: dict[int, int] = {}
    full = discount = 0.0
    with_figures = 0
    for company, own in by_company.items():
        if not (free := sheet.free_of.get(company)):
            continue
        found = _in_step(stored, own, sheet, free)
        if len(found) < len(own):
            jumps = _add_out_of_step(found, stored, own, sheet, any_order)
            discount += jumps * math.log2(len(free))
        for one, other in found.items():
            known = stored.games[one].losses and sheet.games[other].losses
            full += stored.games[one].bits if known else math.log2(len(company))
            with_figures += bool(known)
        if found:
            full += min(math.log2(len(by_company)), _MAX_BITS_FOR_A_SEATING)
        pairs |= found
    has_figures = 2 * with_figures > len(pairs)
    if has_figures and len(pairs) == len(stored.free) == len(sheet.free):
        return Alignment(pairs, full, has_figures)
    misses = min(len(stored.free), len(sheet.free)) - len(pairs)
    discount += misses * (_MISS_WITH_FIGURES if has_figures else _MISS_WITHOUT_FIGURES)
    return Alignment(pairs, full - discount, has_figures)


def _in_step(
    stored: StoredNight, own: Sequence[int], sheet: SheetNight, free: dict[int, None]
) -> dict[int, int]:
    """Pair one company's games in order with its first games in the sheet, or else its last."""
    best: dict[int, int] = {}
    for window in (list(islice(free, len(own))), list(islice(reversed(free), len(own)))[::-1]):
        ours, theirs = [stored.games[i] for i in own], [sheet.games[i] for i in window]
        if all(map(ComparedGame.is_same, ours, theirs)):
            return dict(zip(own, window, strict=False))
        blocks = Levenshtein.editops(
            [hash(game.winners) for game in ours], [hash(game.winners) for game in theirs]
        ).as_matching_blocks()
        found = {
            own[block.a + step]: window[block.b + step]
            for block in blocks
            for step in range(block.size)
            if ours[block.a + step].is_same(theirs[block.b + step])
        }
        best = max(best, found, key=len)
        if len(free) <= len(own):
            break
    return best


def _add_out_of_step(
    found: dict[int, int],
    stored: StoredNight,
    own: Sequence[int],
    sheet: SheetNight,
    any_order: bool,
) -> int:
    """Pair the company's other games wherever they stand, and count those that start a run."""
    used, jumps, last = set(found.values()), 0, -2
    # How far each group has been searched, so that many equal games do not take quadratic time.
    cursors: dict[int, Iterator[int]] = {}
    for index in own:
        game = stored.games[index]
        if index in found:
            last = found[index]
        elif (
            (game.losses or any_order)
            and last + 1 in sheet.free
            and last + 1 not in used
            and game.is_same(sheet.games[last + 1])
        ):
            found[index] = last = last + 1
        else:
            for group in sheet.equal_to(game, any_order):
                cursor = cursors.setdefault(id(group), iter(group))
                open_ones = (each for each in cursor if each in sheet.free and each not in used)
                tried = islice(open_ones, _MAX_EQUAL_GAMES_TRIED)
                if (other := next((e for e in tried if game.is_same(sheet.games[e])), -1)) >= 0:
                    found[index] = last = other
                    jumps += 1
                    break
        used.add(last)
    return jumps


def align_with_a_player_replaced(
    stored: StoredNight, sheet: SheetNight, in_sheet: set[str]
) -> Alignment:
    """Pair the games whose figures agree, but of which one player is nowhere in the sheet.

    That is how a night looks after a name was corrected in the sheet.
    """
    lacking = {i: set(stored.games[i].company) - in_sheet for i in stored.free}
    wanted = [i for i, absent in lacking.items() if len(absent) == 1 and stored.games[i].losses]
    pairs: dict[int, int] = {}
    evidence = 0.0
    if wanted:
        by_figures = defaultdict(list)
        for index in sheet.free:
            by_figures[tuple(sorted(sheet.games[index].losses or ()))].append(index)
        last = next(iter(sheet.free), 0) - 1
        for index in wanted:
            game = stored.games[index]
            rest = {each for each in _results(game) if each[0] in in_sheet}
            group = by_figures[tuple(sorted(game.losses or ()))]
            for other in group[:_MAX_EQUAL_GAMES_TRIED]:
                if rest <= _results(sheet.games[other]):
                    evidence += game.bits - (other != last + 1) * math.log2(len(sheet.free))
                    pairs[index] = last = other
                    group.remove(other)
                    break
    return Alignment(pairs, evidence - _MISS_WITH_FIGURES * (len(wanted) - len(pairs)), True)


def _results(game: ComparedGame) -> set[tuple[str, int]]:
    return set(zip(game.company, game.losses or (), strict=False))
