"""Settles disputes at the table about sets, openings and redeals."""
