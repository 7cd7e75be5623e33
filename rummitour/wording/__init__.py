"""Translated sentences for the codes and figures that `engine` and `formats` produce."""
