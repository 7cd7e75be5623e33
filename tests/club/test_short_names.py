import pytest

from rummitour.club.actions.members import add_member
from rummitour.club.models import Club, Player
from rummitour.club.short_names import short_member_names, short_names


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("Anna Berg|Ben Berg|Cleo", "Anna B.|Ben B.|Cleo"),
        ("Anna Berg|Anna Bauer|Anna Cole", "Anna Be.|Anna Ba.|Anna C."),
        ("Anna Berg|Bauer, Anna|anna BECKER", "Anna Ber.|Anna Ba.|anna BEC."),
        ("Anna Berg|Anna Bergmann", "Anna Berg|Anna Bergm."),
        ("Anna B.|Anna Berg|Anna", "Anna B.|Anna Be.|Anna"),
        ("Anna Maria Berg|Anna Lena Berg|Anna Berg", "Anna M. B.|Anna L. B.|Anna B."),
        ("Jan van Dam|Jan de Dam|Jan de Vries", "Jan v. D.|Jan d. D.|Jan V."),
        ("Anna Berg|Anna Berg|Anna Bauer", "Anna Be.|Anna Be. (2)|Anna Ba."),
        ("Анна Белова|Анна Борисова", "Анна Бе.|Анна Бо."),
    ],
)
def test_letters_are_added_until_names_differ(names, expected):
    short = short_names(dict(enumerate(names.split("|"))))
    assert "|".join(short.values()) == expected


def test_a_merged_member_does_not_lengthen_the_name_of_the_one_who_was_kept(db):
    kept, merged = add_member("Anna Berg"), add_member("Anna Bergg")
    Player.objects.filter(pk=merged.pk).update(merged_into=kept)
    assert short_member_names(Club.current()) == {kept.pk: "Anna B.", merged.pk: "Anna B."}
