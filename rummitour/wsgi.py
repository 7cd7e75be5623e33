"""For a WSGI server other than the one that `serve` runs."""

import os

from django.core.wsgi import get_wsgi_application

from rummitour.hosting.database import prepare

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rummitour.settings")
application = get_wsgi_application()
prepare()
