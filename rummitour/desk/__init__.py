"""The screens for staff and for the tables' phones, with a subpackage for each task."""
