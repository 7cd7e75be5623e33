"""One round, in any mode."""

from rummitour.engine.seating.dice import Dice
from rummitour.engine.seating.field import Field, Mode, Seating
from rummitour.engine.seating.mix import plan_mix
from rummitour.engine.seating.ordered import in_order, snaking
from rummitour.engine.seating.pins import make_room
from rummitour.engine.seating.roster import Roster
from rummitour.engine.seating.rota import Rota
from rummitour.engine.seating.starts import deal_starts
from rummitour.engine.seating.swiss import swiss_tables


def draw_round(field: Field, mode: Mode, seed: int) -> Seating:
    """For several mixed rounds `plan_mix` does better, because it looks ahead."""
    if mode == Mode.MIX:
        return plan_mix(field, 1, seed)[0]
    roster = Roster(field)
    dice = Dice(seed, len(field.history))
    order = dice.shuffled(range(roster.count)) if mode == Mode.RANDOM else range(roster.count)
    bench = Rota(roster).take_turn(order[::-1])
    seated = [player for player in order if player not in bench]
    if mode == Mode.SWISS:
        tables = swiss_tables(roster, seated, dice)
    else:
        arrange = snaking if mode == Mode.SNAKE else in_order
        tables = arrange(seated, make_room(roster.sizes, roster.pins), roster.pins)
    tables = [dice.shuffled(table) for table in tables]
    deal_starts([tables], roster.starts)
    return roster.seating(tables)
