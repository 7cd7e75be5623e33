"""To write the schema again: python -m tests.imports.test_event_schema"""

import json
import os
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import django
import pytest

from rummitour.engine.games import Hand

CHECKOUT = Path(__file__).parents[2]
SCHEMA = CHECKOUT / "docs" / "event-file.schema.json"


def schema():
    from rummitour.imports.event_file.document import Document

    return Document.model_json_schema()


def test_the_schema_in_the_docs_is_that_of_the_models():
    assert json.loads(SCHEMA.read_bytes()) == schema(), __doc__


def test_the_file_carries_every_field_of_a_hand():
    assert list(schema()["$defs"]["HandData"]["properties"]) == [f.name for f in fields(Hand)]


@pytest.mark.process
def test_starting_the_server_does_not_load_pydantic():
    code = (
        "import django, sys; django.setup(); import rummitour.urls;"
        "import rummitour.commands.management.commands.serve; print('pydantic' in sys.modules)"
    )
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
    command = [sys.executable, "-c", code]
    assert subprocess.check_output(command, cwd=CHECKOUT, env=environment).strip() == b"False"


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    SCHEMA.write_text(json.dumps(schema(), indent=1) + "\n", "utf-8")
