"""A browser without scripts: it sends the forms that a page has, as they are rendered."""

import io

from selectolax.lexbor import LexborHTMLParser
from werkzeug.datastructures import MultiDict

from journal.web import app
from journal.web.desk import Desk


def open_desk(gm):
    return app.create_app(Desk(db=gm.db, make_demo=None)).test_client()


def visit(client, address):
    return Tab(client, client.get(address, follow_redirects=True))


def upload(text, name="roster.csv"):
    return io.BytesIO(text.encode()), name


class Tab:
    """One page as it was loaded. Using it a second time is pressing Back."""

    def __init__(self, client, answer):
        self.client, self.answer = client, answer
        self.html = LexborHTMLParser(answer.data.decode(errors="replace"))

    @property
    def text(self):
        return " ".join(self.html.body.text().split())

    def _named(self, tag, label):
        found = [node for node in self.html.css(tag) if node.text().strip() == label]
        assert found, f"no {label} in: {self.text}"
        return found[0]

    def follow(self, label):
        return visit(self.client, self._named("a", label).attributes["href"])

    def value(self, name):
        return _value(self.html.css_first(f'[name="{name}"]'))

    def press(self, label, /, **typed):
        form = button = self._named("button", label)
        while form.tag != "form":
            form = form.parent
        sent = MultiDict()
        for node in (*form.css("input, select, textarea"), button):
            known = node.attributes
            is_off = known.get("type") in ("checkbox", "radio") and "checked" not in known
            if "name" in known and not is_off and known.get("type") != "file":
                sent.add(known["name"], _value(node))
        for name, value in typed.items():
            assert form.css_first(f'[name="{name}"]'), f"no field {name}"
            sent[name] = value
        address = form.attributes.get("action", self.answer.request.path)
        if form.attributes["method"] == "get":
            return Tab(self.client, self.client.get(address, query_string=sent))
        return Tab(self.client, self.client.post(address, data=sent, follow_redirects=True))


def _value(node):
    if node.tag == "select":
        node = node.css_first("[selected]") or node.css_first("option")
        return node.attributes.get("value", node.text()) or ""
    return node.text() if node.tag == "textarea" else node.attributes.get("value") or ""
