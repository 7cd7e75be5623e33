"""Backups: one SQLite file with everything, whichever database is in use."""
