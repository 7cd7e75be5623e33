"""Made-up players, and made-up games between them."""

import random
from itertools import product

from rummitour.club.actions.members import find_or_add_members
from rummitour.club.models import Player, User
from rummitour.engine.games import Game, Hand
from rummitour.engine.racks import HIGHEST_TILE, OUT, Rack
from rummitour.events.actions import rounds
from rummitour.events.actions.games import save_game
from rummitour.events.loading import current_state
from rummitour.events.models import Event

_REGULARS = 18
_FIRST_NAMES = (
    "Ada Bram Carmen Dov Elke Farid Greta Hiro Ines Jonas Kasia Lev Mirjam Noor Oskar Pilar "
    "Ruth Sven Tamar Ulla Viktor Wanda Yusuf Zoë"
)
_CLUBS = (
    "Sample North",
    "Sample South",
    "Sample East",
    "Sample West",
    "Sample Coast",
    "Sample Hills",
)
_CATEGORIES = ("", "Senior", "", "Junior", "Senior")
_JOKER = 0


class SamplePlayers:
    """Adds 120 sample members and plays their games. The first are the club's regulars."""

    def __init__(self, owner: User) -> None:
        self.owner = owner
        self.rng = random.Random(7)
        names = product(("Sample", "Example", "Specimen", "Model", "Trial"), _FIRST_NAMES.split())
        self.everyone = find_or_add_members(
            Player(
                name=f"{first} {last}",
                club="" if n < _REGULARS else _CLUBS[n % len(_CLUBS)],
                category="" if n < _REGULARS else _CATEGORIES[n % len(_CATEGORIES)],
            )
            for n, (last, first) in enumerate(names)
        )
        self.regulars = self.everyone[:_REGULARS]
        self._strength = {player.pk: self.rng.uniform(1, 3) for player in self.everyone}

    def start_round(self, event: Event, mode: str = "") -> None:
        number = len(current_state(event).rounds) + 1
        rounds.draw(event, self.owner, number, mode, seed=self.rng.randrange(1000))
        rounds.announce(event, self.owner, number)

    def play(self, event: Event, unplayed: int = 0) -> None:
        """Enter random results for the missing games, except for the last `unplayed`."""
        state = current_state(event)
        for ref in state.missing[: len(state.missing) - unplayed]:
            seats = state.table_of(ref).playing
            strengths = [self._strength.get(state.entries[p].player_id or 0, 1) for p in seats]
            [winner] = self.rng.choices(seats, strengths)
            box = [*range(1, HIGHEST_TILE + 1)] * 4 + [_JOKER]
            self.rng.shuffle(box)
            hands = (Hand(player, OUT if player == winner else self._rack(box)) for player in seats)
            save_game(event, self.owner, ref, Game(tuple(hands)))

    def _rack(self, box: list[int]) -> Rack:
        drawn = [box.pop() for _ in range(self.rng.randint(1, 6))]
        tiles = tuple(sorted(filter(None, drawn)))
        return Rack(sum(tiles), drawn.count(_JOKER), tiles if len(tiles) > 1 else ())
