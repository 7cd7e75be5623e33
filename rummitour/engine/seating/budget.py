"""How long the seating searches may run, counted in steps so that a seed repeats its draw."""

# Tests that don't check the quality of a draw lower this. The draws stay valid.
SCALE = 1.0


def scaled(steps: int) -> int:
    """Return the share of a search's steps that `SCALE` allows."""
    return round(steps * SCALE)
