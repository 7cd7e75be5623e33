"""Correcting who played."""
