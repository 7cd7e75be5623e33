"""Tells the league's pages whether staff or a visitor reads them, and where their links lead."""

from dataclasses import dataclass

from django.urls import reverse

from rummitour.leagues.history import ListedEvent


@dataclass(frozen=True)
class Viewer:
    """The reader of a league page. A `public` one gets links to the public pages only."""

    public: bool

    def player_link(self, pk: object) -> str:
        return reverse("league-player" if self.public else "member-profile", args=[pk])

    def event_link(self, event: ListedEvent) -> str | None:
        if event.discarded or (self.public and not event.open_to_all):
            return None
        return reverse("event" if self.public else "desk-standings", args=[event.slug])

    def season_link(self, slug: str) -> str:
        return reverse("season" if self.public else "desk-season", args=[slug])


STAFF, VISITORS = Viewer(public=False), Viewer(public=True)
