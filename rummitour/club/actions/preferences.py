"""The club's own details and its house rules."""

from typing import Any

from rummitour.club.actions.transactions import lock_and_save_club
from rummitour.club.models import HouseRules, Logo
from rummitour.engine.rules import Rules, settings_of


def update_club(**fields: Any) -> None:
    with lock_and_save_club() as club:
        for name, value in fields.items():
            setattr(club, name, value)


def set_logo(png: bytes | None) -> None:
    with lock_and_save_club() as club:
        Logo.objects.all().delete()
        if png:
            Logo.objects.create(club=club, png=png)


def save_house_rules(name: str, rules: Rules) -> None:
    with lock_and_save_club():
        HouseRules.objects.update_or_create(name=name, defaults={"settings": settings_of(rules)})


def delete_house_rules(house_rules: HouseRules) -> None:
    with lock_and_save_club():
        house_rules.delete()
