"""Every change to the club goes through one of these functions."""
