"""Keeps the translations in step with the source. See docs/languages.md."""
