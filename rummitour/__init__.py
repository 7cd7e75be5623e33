"""Rummitour keeps score for Rummikub."""

__version__ = "0.1.0"
