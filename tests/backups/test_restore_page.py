import pytest
from django.contrib.auth import authenticate
from django.urls import reverse

from rummitour.club.actions.members import add_member
from rummitour.club.actions.staff import set_password
from rummitour.club.models import Player, Role, User
from tests.builders import text_of
from tests.imports.helpers import send


@pytest.mark.django_db(transaction=True)
def test_after_a_restore_the_owner_is_still_in_with_todays_password(desk, owner, rf):
    set_password(owner, "long forgotten")
    desk.force_login(owner, "django.contrib.auth.backends.ModelBackend")
    add_member("Anna")
    backup = b"".join(desk.post(reverse("backup-new")).streaming_content)
    User.objects.all().delete()
    today = User.objects.create_user("margaret", password="known today", role=Role.OWNER)
    desk.force_login(today, "django.contrib.auth.backends.ModelBackend")
    add_member("Bob")

    assert "damaged" in text_of(desk.post(send(desk, backup[:9000], "backups", form="file")))
    address = send(desk, backup, "backups", form="file")
    assert "Members 2 1" in text_of(desk.get(address))
    page = desk.post(address, follow=True)
    assert "The backup was restored" in text_of(page) and Player.objects.get().name == "Anna"
    assert authenticate(rf.get("/"), username="margaret", password="known today").owns
