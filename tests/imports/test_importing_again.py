import io
from pathlib import Path

import pytest
from django.core.management import call_command

from rummitour.events.models import Event

CUP = Path(__file__).parents[1] / "cases" / "cup.csv"
pytestmark = pytest.mark.django_db(transaction=True)


def imported(tmp_path, rack, *options):
    """What was said on standard error."""
    path, said = tmp_path / "night.csv", io.StringIO()
    path.write_text(f"date,player,rack\n2026-03-05,Ada,0\n2026-03-05,Ben,{rack}\n")
    call_command("import_results", str(path), *options, stdout=io.StringIO(), stderr=said)
    return said.getvalue()


def test_one_night_never_counts_twice_in_a_season(tmp_path):
    assert "new season" in imported(tmp_path, 9, "--event=One", "--season=League")
    assert "already imported" in imported(tmp_path, 9, "--event=Other", "--season=League")
    assert Event.objects.count() == 1


def test_a_corrected_file_can_replace_its_night(tmp_path):
    imported(tmp_path, 12, "--event=Night", "--season=League")
    assert imported(tmp_path, 21, "--event=Night", "--season=League", "--replace") == ""
    assert (
        Event.objects.get().games.get().racks.get(position=1).total,
        Event.everything.count(),
    ) == (21, 2)


def test_our_own_workbook_reads_back_without_naming_a_sheet(tmp_path):
    path, out = tmp_path / "cup.xlsx", io.StringIO()
    call_command("import_results", str(CUP), "--event=Cup", stdout=io.StringIO())
    call_command("export_event", "cup", "--format=xlsx", f"--output={path}")
    call_command("standings", str(path), "--format=csv", stdout=out, stderr=io.StringIO())
    assert out.getvalue().splitlines()[1].startswith("1,P03,4,")
