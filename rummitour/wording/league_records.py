"""Wording for club records, percentages and similar names."""

from fractions import Fraction

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rummitour.engine.lookalikes import Likeness
from rummitour.engine.records import GAMES_FOR_A_RATE, Feat
from rummitour.wording.numbers import figure

_FEATS = {
    Feat.BEST_GAME: gettext_lazy("Best game"),
    Feat.NIGHT_POINTS: gettext_lazy("Most points in a night"),
    Feat.NIGHT_WINS: gettext_lazy("Most wins in a night"),
    Feat.STREAK: gettext_lazy("Most wins in a row"),
    Feat.NIGHTS_WON: gettext_lazy("Most nights won"),
    Feat.WINS: gettext_lazy("Most wins"),
    Feat.NIGHTS: gettext_lazy("Most nights played"),
    Feat.GAMES: gettext_lazy("Most games played"),
    Feat.JOKERS: gettext_lazy("Most jokers caught with"),
}
LIKENESSES = {
    Likeness.SAME_WORDS: gettext_lazy("The same, but for accents, spaces or word order."),
    Likeness.SLIP: gettext_lazy("They differ by a letter or two."),
    Likeness.SHORTENED: gettext_lazy("One may be short for the other."),
}


def feat_title(feat: Feat) -> str:
    if feat is Feat.WIN_RATE:
        return _("Best win rate (%(games)d games or more)") % {"games": GAMES_FOR_A_RATE}
    return str(_FEATS[feat])


def feat_figure(feat: Feat, value: int | Fraction) -> str:
    if feat is Feat.WIN_RATE:
        return percent(value)
    return figure(value, signed=feat in (Feat.BEST_GAME, Feat.NIGHT_POINTS))


def percent(share: float | Fraction) -> str:
    # Translators: a percentage, such as 25%.
    return _("%(number)d%%") % {"number": round(share * 100)}
