from rummitour.reports.cross_table_page import cross_table_context
from rummitour.reports.player_page import player_context

__all__ = ["cross_table_context", "player_context"]
