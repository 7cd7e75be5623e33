"""Entering, correcting and removing a game."""
