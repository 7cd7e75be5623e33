"""Builds the words and figures of each printed document. The layouts are in templates/paper/."""
