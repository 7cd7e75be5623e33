"""Seasons, league tables, ratings and records at the desk."""
