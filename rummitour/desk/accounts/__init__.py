"""Signing in, the staff, and the club's own settings."""
