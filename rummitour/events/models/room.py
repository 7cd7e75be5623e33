"""The tables' QR codes, and the results that phones report."""

from django.db import models
from django.utils import timezone

from rummitour.club.tokens import new_secret
from rummitour.events.models.event import Event
from rummitour.events.models.play import Table


class TableKey(models.Model):
    """The secret in a table's QR code. It is valid all event long, so it is printed only once."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="table_keys")
    number = models.PositiveIntegerField()
    secret = models.CharField(max_length=32, default=new_secret, unique=True)
    calling_since = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="key_once")]

    def __str__(self) -> str:
        return f"key of table {self.number}"


class TableReport(models.Model):
    """A game as a phone sent it. `token` identifies a report that is sent twice.

    `table`, `number` and `date` are those that the game will have.
    """

    class Status(models.TextChoices):
        WAITING = "waiting"
        ACCEPTED = "accepted"
        SET_ASIDE = "set-aside"

    event = models.ForeignKey(Event, models.CASCADE, related_name="reports")
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="reports")
    number = models.PositiveIntegerField()
    date = models.DateField(null=True)
    result = models.JSONField()
    token = models.CharField(max_length=64)
    status = models.CharField(max_length=9, choices=Status, default=Status.WAITING)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["table", "token"], name="report_once")]

    def __str__(self) -> str:
        return f"report of game {self.number}"
