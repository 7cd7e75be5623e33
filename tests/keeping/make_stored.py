"""Write today's formats into stored/: python -m tests.keeping.make_stored NUMBER

Run it with the next number after a release has changed the schema or the event file, and keep
the earlier files: `test_stored.py` opens them all.
"""

import gzip
import json
import os
import sys

import django


def main(number):
    os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", TEST_DATABASE_URL="")
    django.setup()
    from django.conf import settings

    from rummitour.backups.create import write_backup
    from rummitour.club.actions.preferences import set_logo, update_club
    from rummitour.club.actions.staff import get_owner
    from rummitour.imports.event_file.with_season import export_event
    from rummitour.server.database import prepare_database
    from tests.builders import figures
    from tests.keeping.helpers import STORED, eventful, small_png

    prepare_database()
    get_owner()
    update_club(name="Sample club", time_zone="UTC")
    set_logo(small_png())
    event = eventful()
    write_backup(backup := settings.DATA_DIR / "backup")
    (STORED / f"club-{number}.sqlite3.gz").write_bytes(gzip.compress(backup.read_bytes(), mtime=0))
    (STORED / f"event-{number}.json").write_bytes(export_event(event))
    lines = ",\n".join(json.dumps(row, ensure_ascii=False) for row in figures(event))
    (STORED / f"standings-{number}.json").write_text(f"[\n{lines}\n]\n", "utf-8")


if __name__ == "__main__":
    main(int(sys.argv[1]))
