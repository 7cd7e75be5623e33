"""Finds the links and buttons that a page offers, and presses the buttons as a browser would."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin


@dataclass
class Form:
    address: str
    method: str
    controls: list = field(default_factory=list)

    def filled_in(self, typed):
        """The form's values: `typed` by field name, else as shown, else a first choice."""
        data, selects = {}, 0
        for control in self.controls:
            name, kind, value = control["name"], control.get("type"), control.get("value") or ""
            if name in typed:
                if kind != "checkbox" or len(data.get(name, ())) < typed[name]:
                    data.setdefault(name, []).append(value if kind == "checkbox" else typed[name])
            elif "options" in control:
                options = [option for option in control["options"] if option]
                # Two lists of players in one form get different players.
                data[name] = [control.get("value", "")]
                if not data[name][0] and "required" in control and options:
                    data[name], selects = [options[selects % len(options)]], selects + 1
            elif kind == "radio":
                if "checked" in control or name not in data:
                    data[name] = [value]
            elif kind != "checkbox" or "checked" in control:
                value = value or ("1" if "required" in control or kind == "checkbox" else "")
                data.setdefault(name, []).append(value)
        return data


class Offers(HTMLParser):
    """A page's `links`, and its `buttons` as (form, name, value)."""

    def __init__(self, address, html):
        super().__init__()
        self.address, self.links = address, []
        self._buttons, self._forms, self._form = [], {}, None
        self.feed(html)
        self.buttons = [(self._forms.get(key, form), *rest) for key, form, *rest in self._buttons]

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "a" and attrs.get("href", "#")[0] in "/?":
            self.links.append(urljoin(self.address, attrs["href"]))
        elif tag == "form":
            address = urljoin(self.address, attrs.get("action", ""))
            self._form = self._forms[attrs.get("id", "")] = Form(
                address, attrs.get("method", "get")
            )
        elif tag == "button" and self._form and attrs.get("type") != "button":
            self._buttons.append(
                (attrs.get("form"), self._form, attrs.get("name"), attrs.get("value", ""))
            )
        elif tag in ("input", "select") and self._form and "name" in attrs:
            self._form.controls.append(attrs | ({"options": []} if tag == "select" else {}))
        elif tag == "option" and self._form:
            select = self._form.controls[-1]
            if "selected" in attrs or not select["options"]:
                select["value"] = attrs["value"]
            select["options"].append(attrs["value"])

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None
