"""Bringing files in, taking an event out, and backups."""
