"""Working out who qualifies for a stage on the current results. Nothing is saved."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from itertools import accumulate

from rummitour.engine import standings as engine
from rummitour.engine.cuts import Decision, Tie, cut, passed_over
from rummitour.engine.seating import table_sizes
from rummitour.events.models import Stage, TieDecision
from rummitour.events.state import EventState


@dataclass(frozen=True)
class Contest:
    """Players who compete for the same places: either the whole field or one `table`."""

    ranks: dict[int, int]
    places: int
    table: int | None = None


@dataclass
class CutProposal:
    """The players who would take the free places, with their tiers, and the undecided ties."""

    through: dict[int, int] = field(default_factory=dict)
    ties: list[Tie] = field(default_factory=list)


def propose_cut(
    state: EventState, stage: Stage, ignoring: TieDecision | None = None
) -> CutProposal:
    """Propose who qualifies for `stage` or, once it has started, who takes the seats given up."""
    qualifiers = state.qualifiers[stage.number]
    proposal = CutProposal()
    if stage.started and (stage.is_placement or not can_refill(state, stage)):
        return proposal
    for contest in contests(state, stage):
        taken = sum(p in qualifiers and not qualifiers[p].declined for p in contest.ranks)
        free = contest.places - taken
        if stage.started:
            given_up = sum(p in qualifiers and qualifiers[p].declined for p in contest.ranks)
            free = min(free, given_up)
        ranks = {
            player: rank
            for player, rank in contest.ranks.items()
            if player not in qualifiers and state.entries[player].present
        }
        sizes = [free]
        if stage.is_placement and len(ranks) > 1:
            sizes = [*table_sizes(len(ranks), state.event.table_size), len(ranks)]
        result = cut(ranks, sizes, _decisions(state, stage, ignoring))
        for tier, players in enumerate(result.tiers, 1):
            proposal.through.update(dict.fromkeys(players, tier))
        if result.tie:
            proposal.ties.append(result.tie)
    return proposal


def seat_is_free(state: EventState) -> bool:
    """Tell whether a seat in the current stage was given up, and someone is next in line."""
    if state.stage.number == 1:
        return False
    refill = propose_cut(state, state.stage)
    return bool(refill.through or refill.ties)


def absent_but_good_enough(state: EventState, stage: Stage) -> list[int]:
    """Return the players who would qualify if they were not marked as having left."""
    found = []
    for contest in contests(state, stage):
        here = [rank for player, rank in contest.ranks.items() if state.entries[player].present]
        found += [
            player
            for player, rank in contest.ranks.items()
            if not state.entries[player].present
            and not state.ruled_out(player)
            and sum(other < rank for other in here) < contest.places
        ]
    return found


def can_refill(state: EventState, stage: Stage) -> bool:
    """Tell whether a replacement can still join: only in the current stage's first round."""
    rounds = state.rounds_of(stage.number)
    if stage.number != state.stage.number or stage.number == 1 or len(rounds) > 1:
        return False
    return not rounds or any(not table.games for table in rounds[0].tables.values())


def passed_over_at_cut(state: EventState, stage: Stage) -> set[int]:
    """Return the players who would have done better at the cut with today's corrected results."""
    qualifiers = state.qualifiers[stage.number]
    tiers = {player: each.tier for player, each in qualifiers.items() if not each.declined}
    excused = {*stage.absent_at_cut, *(qualifiers.keys() - tiers.keys())}
    wronged: set[int] = set()
    for contest in contests(state, stage):
        ranks = {player: rank for player, rank in contest.ranks.items() if player not in excused}
        wronged |= passed_over(ranks, tiers, _decisions(state, stage))
    return wronged


def decision_stands(state: EventState, stage: Stage, decision: TieDecision) -> bool:
    """Tell whether the tie that was decided is still a tie at the cut, with today's results."""
    tied, chosen = frozenset(decision.players), len(decision.chosen)
    if Tie(tied, chosen) in propose_cut(state, stage, ignoring=decision).ties:
        return True
    if not stage.started:
        return False
    qualifiers = state.qualifiers[stage.number]
    all_contests = contests(state, stage)
    contest = next((c for c in all_contests if tied <= c.ranks.keys()), None)
    if contest is None or len({contest.ranks[player] for player in tied}) > 1:
        return False
    if stage.is_placement:
        return True
    rank = contest.ranks[min(tied)]
    rivals = [p for p, other in contest.ranks.items() if other <= rank and p not in tied]
    waiting = [p for p in rivals if p not in qualifiers and state.entries[p].present]
    at_the_cut = list(qualifiers)[: sum(each.places for each in all_contests)]
    if set(decision.chosen).isdisjoint(at_the_cut) and any(q.declined for q in qualifiers.values()):
        # This was a tie for a seat that was given up, so only those still in line can overtake it.
        return not waiting
    waiting = [player for player in waiting if player not in stage.absent_at_cut]
    if any(contest.ranks[player] == rank for player in waiting):
        return False
    # A rival who left or declined may have done so before the decision or after it.
    seated = sum(p in qualifiers and not qualifiers[p].declined for p in rivals)
    return seated + len(waiting) <= contest.places - chosen <= len(rivals)


def placement_ranks(tiers: Mapping[int, int]) -> dict[int, tuple[int, int]]:
    """Return the first and last rank that each player's table decides in a placement final."""
    sizes = Counter(tiers.values())
    last = dict(zip(sorted(sizes), accumulate(sizes[tier] for tier in sorted(sizes)), strict=True))
    return {player: (last[tier] - sizes[tier] + 1, last[tier]) for player, tier in tiers.items()}


def contests(state: EventState, stage: Stage) -> list[Contest]:
    before = stage.number - 1
    rows = [row for row in state.standings(stage=before) if row.stage == before - 1]
    overall = {row.player: row.rank for row in rows if row.rank}
    # A qualifier who has since lost their rank still counts as holding or declining a seat.
    last = dict.fromkeys(
        state.qualifiers[stage.number].keys() - overall.keys(), len(state.entries) + 1
    )
    overall |= last
    rounds = [each for each in state.rounds_of(before) if each.announced]
    if stage.intake != Stage.Intake.TABLE or not rounds:
        return [Contest(overall, len(overall) if stage.is_placement else stage.places)]

    ranks = (
        overall if len(rounds) == 1 else _ranks_in_round(state, rounds[-1].number, overall) | last
    )
    found = [
        Contest({p: ranks[p] for p in table.seats if p in ranks}, stage.places, table.number)
        for table in rounds[-1].tables.values()
    ]
    # A player who had to sit out the deciding round is not knocked out by it.
    byes = {player: overall[player] for player in rounds[-1].sitting_out if player in overall}
    return [*found, Contest(byes, len(byes))] if byes else found


def _ranks_in_round(state: EventState, number: int, eligible: Collection[int]) -> dict[int, int]:
    """Rank the players by one round's games and adjustments alone."""
    round = state.rounds[number]
    games = [played.game for played in round.games if not played.voided]
    awards = [
        engine.Award(state.serial_of[ruling.entry_id], ruling.wins, ruling.points)
        for ruling in state.rulings
        if ruling.entry_id and (ruling.stage_number, ruling.round_number) == (round.stage, number)
    ]
    entrants = [engine.Entrant(player, "") for player in state.entries]
    rules = replace(state.rules, min_games=0)
    rows = engine.standings(entrants, [engine.Stage(games, awards=awards)], rules)
    return {row.player: row.rank or len(rows) for row in rows if row.player in eligible}


def _decisions(
    state: EventState, stage: Stage, ignoring: TieDecision | None = None
) -> list[Decision]:
    decided = [each for each in state.decisions[stage.number] if each != ignoring]
    return [Decision(frozenset(each.players), frozenset(each.chosen)) for each in decided]
