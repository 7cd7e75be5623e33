"""The format's version, and the model fields that it carries under their own names.

Fields are listed one by one, so that a new secret can never be exported by accident.
"""

FORMAT = "rummitour-event"
VERSION = 1
MAX_BYTES = 100 * 1024 * 1024

EVENT = (
    "name",
    "date",
    "kind",
    "visibility",
    "finished_at",
    "rated",
    "standings_held",
    "announcement",
    "table_size",
    "table_limit",
    "prefer_new_opponents",
    "start",
    "club_best",
    "reports_count_at_once",
    "clock_minutes",
    "last_serial",
    "source_digest",
)
ENTRY = ("serial", "start_number", "status", "club", "category", "guest", "pinned_table")
MEMBER = ("tag", "anonymised")
STAGE = (
    "name",
    "started",
    "rounds",
    "games_per_round",
    "opening_mode",
    "opening_rounds",
    "later_mode",
    "intake",
    "places",
)
QUALIFIER = ("tier", "declined")
DECISION = ("method", "reason")
ROUND = ("announced", "mode", "seed")
RULING = ("kind", "stage_number", "round_number", "wins", "points", "reason")
LOG = ("at", "action", "reason")
