"""The product's settings, with a data folder that is never the user's own."""

import atexit
import os
import shutil
import tempfile

os.environ["RUMMITOUR_DATA_DIR"] = tempfile.mkdtemp(prefix="rummitour-tests-")
atexit.register(shutil.rmtree, os.environ["RUMMITOUR_DATA_DIR"], ignore_errors=True)
# Tests use PostgreSQL only when asked to, and never the club's own database.
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ.pop("RUMMITOUR_URL", None)

from rummitour.settings import *  # noqa: E402, F403
from rummitour.settings import DATA_DIR, DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # In a file, so that threads and the browser's server see the same data with real locking.
    # Named as in a data folder, so that a real server can be started on it too.
    (DATA_DIR / "served").mkdir()
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "served" / "rummitour.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] = (
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"
    )
# Otherwise every new test client would first list all the static files.
WHITENOISE_AUTOREFRESH = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
