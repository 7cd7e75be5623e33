"""Writes the results as a static website, for a club that has no server."""
