import re

import pytest
from django.urls import reverse

from rummitour.club.actions.members import add_member, set_archived
from rummitour.club.actions.staff import accept_invitation, find_link
from rummitour.club.models import Link, Player
from tests.builders import (
    night,
    text_of,
)
from tests.desk.acting import address


@pytest.mark.parametrize("page", ["members", "players", "club night"])
def test_an_archived_member_is_offered_back_wherever_a_name_is_typed(desk, page):
    event, member = night(2), add_member("Greta Holm")
    set_archived(member, True)
    url, button = {
        "members": (reverse("members"), "newcomer"),
        "players": (address("players", event), "newcomer"),
        "club night": (reverse("new-club-night"), "add"),
    }[page]
    typed = {"new-name": "greta holm"}
    offer = desk.post(url, typed | {button: ""})
    assert "Bring Greta Holm back" in text_of(offer)
    assert Player.objects.get(pk=member.pk).archived
    value = re.search(rf'name="{button}" value="(bring[^"]+)"', offer.content.decode())[1]
    after = desk.post(url, typed | {button: value}, follow=True)
    assert "is archived" not in text_of(after) and not Player.objects.get(pk=member.pk).archived
    assert Player.objects.count() == 3
    assert event.entries.filter(player=member).exists() == (page == "players")


def test_an_invitation_can_be_made_again_until_it_is_accepted(desk):
    def invite(name):
        page = desk.post(reverse("staff"), {"name": name, "role": "scorer"}).content.decode()
        return next(iter(re.findall(r"/invitation/([\w-]+)/", page)), None)

    first = invite("Sam")
    assert "New link" in text_of(desk.get(reverse("staff")))
    second = invite("Sam")
    assert not find_link(first, Link.Purpose.INVITATION)
    assert accept_invitation(second, "a long password").username == "Sam"
    assert "New link" not in text_of(desk.get(reverse("staff")))
    assert invite("Sam") is None and invite("owner") is None
