import pytest
from django.utils.translation import get_language_bidi, gettext

from tests.languages.pseudo import escaped, mark, pseudo_locale  # noqa: F401


def test_marks_keep_placeholders_and_tags():
    assert mark('A <a href="%(url)s">run</a> of %(n)d') == (
        '⟦A ⟧<a href="%(url)s">⟦run⟧</a>⟦ of ⟧%(n)d'
    )


@pytest.mark.usefixtures("pseudo_locale")
def test_it_is_active_and_right_to_left():
    assert (gettext("Referee"), get_language_bidi()) == ("⟦Referee⟧", True)


def test_lists_what_escaped():
    page = """<title>⟦Rules⟧ · Rummitour</title><script>let x</script>
    <h1 title="Hover">⟦Round ⟧3: <bdi>Anna Berg</bdi></h1><p>⟦Status: ⟧open</p>
    <img alt="Logo"><input placeholder="Search" aria-label="⟦Name⟧"><code>serve</code>
    <p translate="no"><b>CSV</b><br>JSON</p><p>J http://127.0.0.1/r/abc/</p><p>Save</p>"""
    assert escaped(page, {"Anna Berg"}) == ["Hover", "⟦Status: ⟧open", "Logo", "Search", "Save"]
