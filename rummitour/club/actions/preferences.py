"""Actions that change the club's details, its logo and its house rules."""

from typing import Any

from django.utils.translation import gettext as _

from rummitour.club.actions.transactions import lock_and_save_club
from rummitour.club.models import HouseRules, Logo
from rummitour.engine.names import name_key
from rummitour.engine.rules import Rules, settings_of, with_settings
from rummitour.wording.refusals import Declined


def update_club(**fields: Any) -> None:
    with lock_and_save_club() as club:
        for name, value in fields.items():
            setattr(club, name, value)


def set_logo(png: bytes | None) -> None:
    with lock_and_save_club() as club:
        Logo.objects.all().delete()
        if png:
            Logo.objects.create(club=club, png=png)


class HouseRulesExist(Declined):
    def __init__(self, existing: HouseRules) -> None:
        sentence = _("Other rules are saved as “%(name)s”. Choose another name, or replace them.")
        super().__init__(sentence % {"name": existing.name})
        self.existing = existing


def save_house_rules(name: str, rules: Rules, replace: bool = False) -> None:
    """Save rules under a name. Other rules of that name are overwritten only with `replace`."""
    with lock_and_save_club():
        saved = sorted(HouseRules.objects.all(), key=lambda each: each.name != name)
        row = next((each for each in saved if name_key(each.name) == name_key(name)), None)
        if row and not replace and with_settings(Rules(), row.settings) != rules:
            raise HouseRulesExist(row)
        row = row or HouseRules(name=name)
        row.settings = settings_of(rules)
        row.save()


def delete_house_rules(house_rules: HouseRules) -> None:
    with lock_and_save_club():
        house_rules.delete()
