"""The rules of scoring, ranking and seating, in plain Python with no Django, clock or file."""
