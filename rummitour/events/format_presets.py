"""Ready-made formats for a championship. The organiser can edit every figure afterwards."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from rummitour.events.models import Round, Stage

Mode, Intake = Round.Mode, Stage.Intake


@dataclass(frozen=True)
class FormatPreset:
    """A format's unsaved `stages`, and the rule `settings` that it needs."""

    name: str
    summary: str
    stages: list[Stage]
    settings: dict[str, str] = field(default_factory=dict)
    table_size: int = 4


def format_presets() -> dict[str, FormatPreset]:
    qualifying, semi, final = _("Qualifying"), _("Semi-finals"), _("Final")
    return {
        "mixed": FormatPreset(
            _("Mixed rounds"),
            _("4 rounds of 3 games, against new opponents each time."),
            [_first("", 4, 3)],
        ),
        "swiss": FormatPreset(
            _("Mixed, then Swiss"),
            _("2 mixed rounds, then 3 against players of similar standing."),
            [_first("", 5, 2, opening_rounds=2, later_mode=Mode.SWISS)],
        ),
        "final": FormatPreset(
            _("Qualifying and a final"),
            _("4 mixed rounds, then the best four play a final."),
            [_first(qualifying, 4, 3), _later(final, 4, 4)],
        ),
        "semi-finals": FormatPreset(
            _("Qualifying, semi-finals and a final"),
            _("3 mixed rounds; the best 16 play on; each table’s winner reaches the final."),
            [_first(qualifying, 3, 3), _later(semi, 4, 16), _later(final, 4, 1, Intake.TABLE)],
        ),
        "knock-out": FormatPreset(
            _("Table winners advance"),
            _("Only the winner of each table goes on, twice over."),
            [
                _first(qualifying, 1, 4),
                _later(semi, 4, 1, Intake.TABLE),
                _later(final, 4, 1, Intake.TABLE),
            ],
        ),
        "top-two": FormatPreset(
            _("The top two of each table advance"),
            _("They take half of their points with them."),
            [
                _first(qualifying, 1, 4),
                _later(semi, 4, 2, Intake.TABLE),
                _later(final, 4, 2, Intake.TABLE),
            ],
            {"carry": "half"},
        ),
        "top-eight": FormatPreset(
            _("Top 8, then top 4, with all points carried"),
            _("5 rounds of 2 games; the best 8 play 4 more; the best 4 play 2 more."),
            [_first(qualifying, 5, 2), _later(semi, 4, 8), _later(final, 2, 4)],
            {"carry": "all"},
        ),
        "places": FormatPreset(
            _("By standing, with place points"),
            _("3 rounds of 4 games: the first is drawn, the others are seated by rank."),
            [_first("", 3, 4, later_mode=Mode.RANK)],
            {"place_points": "4,3,1,0", "ranking": "place_points,points"},
        ),
        "placement": FormatPreset(
            _("A final for everyone"),
            _("3 mixed rounds; then table 1 plays for ranks 1–4, table 2 for 5–8, and so on."),
            [_first(qualifying, 3, 3), _later(final, 4, 4, Intake.PLACEMENT)],
        ),
        "duels": FormatPreset(
            _("Tables of two"),
            _("5 Swiss rounds at tables of two. A bye counts as a win."),
            [_first("", 5, 1, opening_mode=Mode.SWISS, later_mode=Mode.SWISS)],
            {"bye_wins": "1"},
            table_size=2,
        ),
    }


def _first(name: str, rounds: int, games: int, **seating: object) -> Stage:
    return Stage(name=name, rounds=rounds, games_per_round=games, **seating)


def _later(name: str, games: int, places: int, intake: str = Intake.RANK) -> Stage:
    return Stage(
        name=name,
        rounds=1,
        games_per_round=games,
        intake=intake,
        places=places,
        opening_mode=Mode.SNAKE,
    )
