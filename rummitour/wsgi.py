"""The application, for a WSGI server other than the one that `serve` runs."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rummitour.settings")
application = get_wsgi_application()

# This import needs the models, which the line above loads.
from rummitour.server.database import prepare_database  # noqa: E402

prepare_database()
