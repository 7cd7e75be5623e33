"""The addresses at which the room's phones reach an event."""

from functools import cached_property

from rummitour.events.models import Event
from rummitour.public.permissions import room_path
from rummitour.web.network import room_addresses


class RoomLinks:
    """An event's links for the room, as templates need them."""

    def __init__(self, event: Event) -> None:
        self._event = event

    @cached_property
    def addresses(self) -> list[str]:
        return room_addresses()

    @property
    def links(self) -> list[str]:
        """The room's link under each of our addresses, best first. A private event has none."""
        if self._event.is_private:
            return []
        return [address + room_path(self._event) for address in self.addresses]

    @property
    def printed_codes_are_stale(self) -> bool:
        printed = self._event.printed_address
        return bool(printed) and printed not in self.addresses and not self._event.finished
