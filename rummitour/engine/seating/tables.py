"""Re-exports `table_sizes` for one importer. Import it from `rummitour.engine.seating`."""

from rummitour.engine.seating.game_tables import table_sizes

__all__ = ["table_sizes"]
