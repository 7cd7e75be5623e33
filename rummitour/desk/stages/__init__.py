"""The format, cuts and rulings of a championship."""
