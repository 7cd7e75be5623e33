"""Making, checking and restoring backups. A backup is one SQLite file, also for PostgreSQL."""
