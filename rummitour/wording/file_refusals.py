"""Why a file was refused."""

SENTENCES = {}
