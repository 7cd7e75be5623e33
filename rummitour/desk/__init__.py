"""Screens that write, for staff and for the tables' phones: a subpackage for each task."""
