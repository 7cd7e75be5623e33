"""English date formats, with the day first and the month as a word, so that none is ambiguous."""

DATE_FORMAT = "j F Y"
DATETIME_FORMAT = "j F Y, H:i"
MONTH_DAY_FORMAT = "j M"
SHORT_DATE_FORMAT = "j M Y"
TIME_FORMAT = "H:i"
