"""Seasons, player histories, ratings, and merging members."""
