"""Settling disputes at the table: sets, openings and redeals."""
