"""Write random evenings of sample players in each layout that the reader supports."""

from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby
from typing import NamedTuple


class Words(NamedTuple):
    game: str
    date: str
    player: str
    score: str
    total: str
    winner: str
    table: str
    won: str
    lost: str
    january: str
    names: str


LANGUAGES = [
    Words(*line.split("|"))
    for line in (
        "Game|Date|Name|Points|Total|Winner|Table|W|L|Jan|Ina Olaf Pia Max Tess Sven",
        "Spiel|Datum|Spieler|Punkte|Summe|Sieger|Tisch|S|N|Januar|Jürgen Mai Uwe Gabi Jan Elke",
        "Potje|Datum|Naam|Punten|Totaal|Winnaar|Tafel|W|V|januari|Ruud Els Kees Wil Bep Joop",
        "Partida|Fecha|Jugador|Puntos|Total|Ganador|Mesa|G|P|enero|José Ana Luis Mar Eva Julio",
        "Partie|Date|Joueur|Points|Total|Gagnant|Table|V|D|janvier|Zoé Luc Marc Léa Guy Avril",
        "Gra|Data|Gracz|Punkty|Razem|Zwycięzca|Stół|W|P|stycznia|Ola Michał Ewa Maja Piotr Ida",
        "Игра|Дата|Игрок|Очки|Итого|Победитель|Стол|В|П|января|Иван Ольга Ян Юля Марта Лев",
    )
]
CELLS = ("scores", "racks", "losses", "crosses", "named", "wins", "letters")
LAYOUTS = ("plain", "running", "between", "total columns", "in rows", "nights", "sides", "form")


@dataclass
class Played:
    day: date
    racks: dict

    @property
    def winner(self):
        return min(self.racks, key=self.racks.get)

    def scores(self):
        points = {name: self.racks[self.winner] - rack for name, rack in self.racks.items()}
        return points | {self.winner: -sum(points.values())}

    def cell(self, name, cells, words):
        if name not in self.racks:
            return ""
        rack, won = self.racks[name], name == self.winner
        return {
            "scores": self.scores()[name],
            "racks": rack,
            "losses": -rack,
            "crosses": rack or "X",
            "named": rack or "",
            "wins": int(won),
            "letters": words.won if won else words.lost,
        }[cells]


def truth(games, cells):
    """Return each player's wins, points and games."""
    result = {}
    for game in games:
        for name, points in game.scores().items():
            figures = (name == game.winner, 0 if cells in ("wins", "letters") else points, 1)
            result[name] = tuple(map(sum, zip(result.get(name, (0, 0, 0)), figures, strict=True)))
    return result


def play(chance, names, count, may_sit_out=False):
    games = []
    for number in range(count):
        # Everyone plays the first game, and a blocked game is rare.
        seated = chance.sample(
            names, len(names) - (may_sit_out and number and chance.random() < 0.3)
        )
        racks = dict(zip(seated, chance.sample(range(1, 70), len(seated)), strict=True))
        if number < 4 or chance.random() < 0.95:
            racks[seated[0]] = 0
        games.append(Played(date(2026, 1, 13) + timedelta(3 * (number * 4 // count)), racks))
    return games


def random_sheet(chance):
    """Return the layout's name, the rows of a sheet, and the standings that it must give."""
    words, layout = chance.choice(LANGUAGES), chance.choice(LAYOUTS)
    names = chance.sample(words.names.split(), chance.randint(2, 6))
    count = chance.choice([1, 2, 3, 3, 4, 5, 8, 12, 30, 120])
    cells = chance.choice(CELLS)
    if layout in ("running", "between", "total columns", "form"):
        cells, count = chance.choice(["scores", "scores", "racks"]), max(count, 3)
    games = play(chance, names, count, len(names) > 3 and layout in ("plain", "form", "nights"))
    rows = _pad(chance, words, layout, names, games, cells)
    if layout == "sides":
        others = [f"{name} B." for name in names[: chance.randint(2, 6)]]
        more = play(chance, others, count)
        gap = [""] * chance.randint(1, 2)
        beside = _pad(chance, words, layout, others, more, cells)
        rows = [[*left, *gap, *right] for left, right in zip(rows, beside, strict=True)]
        games += more
    if chance.random() < 0.3:
        rows = [["Rummikub 2026"], *[[]] * chance.randint(0, 1), *rows]
    if chance.random() < 0.15:
        rows = [["", *row] for row in rows]
    return f"{layout}, {cells}", rows, truth(games, cells)


def _pad(chance, words, layout, names, games, cells):
    body = [[game.cell(name, cells, words) for name in names] for game in games]
    sums = [
        [sum(_number(row[n]) for row in body[: end + 1]) for n in range(len(names))]
        for end in range(len(body))
    ]
    corner, label = chance.choice(
        [
            ([words.game], lambda n: [n + 1]),
            ([""], lambda n: [f"{words.game} {n + 1}"]),
            ([words.date], lambda n: [games[n].day]),
            ([words.date, "Kierros"], lambda n: [games[n].day, n + 1]),
            ([], lambda n: []),
        ][: 2 if layout in ("in rows", "nights") or len(games) < 3 else 5]
    )
    heading, blank = [*corner, *names], [""] * len(corner)
    if layout == "form":
        seats = range(1, len(names) + 1)
        rows = [
            [words.date, *(f"{word} {n}" for word in (words.player, words.score) for n in seats)]
        ]
        for game in games:
            seated = [*game.racks, ""][: len(names)]
            rows.append(
                [f"{game.day} 20:01:11", *seated, *(game.cell(n, cells, words) for n in seated)]
            )
        return rows
    if layout == "running":
        body = sums
    elif layout == "total columns":
        suffix = chance.choice([f" {words.total.lower()}", " yht."])
        heading = [*corner, *(text for name in names for text in (name, name + suffix))]
        body = [
            [c for pair in zip(*both, strict=True) for c in pair]
            for both in zip(body, sums, strict=True)
        ]
    rows = [[*label(n), *row] for n, row in enumerate(body)]
    if cells == "named":
        heading.append(words.winner)
        rows = [[*row, game.winner] for row, game in zip(rows, games, strict=True)]
    if layout == "between":
        first = chance.randint(0, 1)
        rows = [
            r for n, row in enumerate(rows) for r in [row, [*blank, *sums[n]]][: 1 + (n >= first)]
        ]
    if layout == "nights":
        nights = groupby(zip(games, rows, strict=True), lambda pair: pair[0].day)
        gap = [[]] * chance.randint(0, 1)
        return [
            row
            for day, night in nights
            for row in (*gap, [f"{day.day} {words.january} 2026"], heading, *(r for _, r in night))
        ]
    if layout in ("plain", "in rows") and cells in ("scores", "racks", "losses"):
        if len(corner) < 2 and chance.random() < 0.3:
            unplayed = [games[-1].day] if corner == [words.date] else label(len(games))
            rows += [[*unplayed, *[0] * len(names)]]
        if corner and len(games) > 1 and chance.random() < 0.6:
            total = [
                chance.choice([words.total, words.score, "", "Yhteensä"]),
                *blank[1:],
                *sums[-1],
            ]
            rows.insert(chance.choice([0, len(rows), len(rows)]), total)
    if layout == "in rows":
        heading[0] = chance.choice([words.player, ""])
        return [list(column) for column in zip(heading, *rows, strict=True)]
    return [heading, *rows]


def _number(cell):
    return cell if isinstance(cell, int) else 0
