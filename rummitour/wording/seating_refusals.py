"""Why a seating was refused."""

SENTENCES = {}
