"""Standings, the history and closing."""
