"""Typing in a paper score sheet: one table's games in one grid."""
