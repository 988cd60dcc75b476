"""Asking a forum for one address, politely and within limits. It sends no cookie or password."""

import codecs
import contextlib
import email.message
import functools
import re
import threading
from time import monotonic, sleep
from typing import Any, Self
from urllib.parse import urljoin

import urllib3
from attrs import frozen
from urllib3 import exceptions
from urllib3.util import Retry, parse_url

from journal import files
from journal.errors import Refusal

LARGEST_PAGE = 10 * files.MEGABYTE
PACE = 1
PATIENCE = 20
"""Seconds for a forum to answer. A whole page may take three times that."""
LONGEST_WAIT = 60

_HEADERS = urllib3.make_headers(
    accept_encoding=True, user_agent="Kronika (a game master's journal)"
)
_BOT_CHECK = re.compile(
    rb"<title>\s*(?:Just a moment|Attention Required|Making sure you|DDoS-Guard)"
    rb"|cf[-_]chl|checking your browser|verify(?:ing)? (?:that )?you are (?:a )?human",
    re.IGNORECASE,
)


class Busy(Refusal):
    """Nothing more is to be asked of this host for now."""


class Missing(Refusal):
    """The forum has no such page."""


@frozen
class Answer:
    address: str
    """After any redirects."""
    data: bytes


class _Pace:
    """One for the process, so that two tabs of the desk do not double it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._next = 0.0

    def wait(self) -> None:
        with self._lock:
            sleep(max(0, self._next - monotonic()))
            self._next = monotonic() + PACE


_PACE = _Pace()


class _Polite(Retry):
    """The library comes here before each redirect and each retry."""

    def increment(
        self, method: str | None = None, url: str | None = None, *args: Any, **told: Any
    ) -> Self:
        if (response := told.get("response")) is not None:
            try:
                self._heed(url or "", response)
            except Exception:
                response.close()  # the library closes it only after errors of its own
                raise
        return super().increment(method, url, *args, **told)

    def _heed(self, url: str, response: urllib3.BaseHTTPResponse) -> None:
        if onward := response.get_redirect_location():
            check_host(url, urljoin(url, onward))
            _PACE.wait()
        elif bot := bot_check(response.headers.get("cf-mitigated", "")):
            raise bot
        elif (seconds := self.get_retry_after(response) or 0) > LONGEST_WAIT:
            raise Busy(
                "The forum asks to be left alone for {seconds} seconds.", seconds=round(seconds)
            )

    def sleep(self, response: urllib3.BaseHTTPResponse | None = None) -> None:
        super().sleep(response)
        _PACE.wait()


def site_of(address: str) -> tuple[str, int | None]:
    """Equal with or without https and www, which is how forums redirect to themselves."""
    with contextlib.suppress(exceptions.LocationParseError):
        parts = parse_url(address)
        if parts.scheme in ("http", "https") and parts.host:
            return parts.host.removeprefix("www."), None if parts.port in (80, 443) else parts.port
    raise Refusal("Its address is no web address. It should start with https://.")


def check_host(address: str, onward: str) -> None:
    if site_of(onward) != site_of(address):
        raise Refusal(
            "The forum leads on to another host, {host}, which was not asked. "
            "If the thread has moved, change its address.",
            host=parse_url(onward).netloc,
        )


def bot_check(mitigation: str = "", data: bytes = b"") -> Refusal | None:
    if mitigation or _BOT_CHECK.search(data):
        return Refusal("The forum has a check for bots, which only a browser can pass.")
    return None


def get(address: str) -> Answer:
    host, _ = site_of(address)
    retries = _Polite(
        total=7,
        connect=0,
        read=0,
        other=0,
        redirect=5,
        status=2,
        status_forcelist=[429],
        raise_on_status=False,
    )
    _PACE.wait()
    try:
        with (
            urllib3.PoolManager(headers=_HEADERS, timeout=PATIENCE) as pool,
            pool.request("GET", address, retries=retries, preload_content=False) as response,
        ):
            assert isinstance(response, urllib3.HTTPResponse)
            data = _body(response)
    except (exceptions.HTTPError, OSError, ValueError) as error:
        raise _dead_line(host, getattr(error, "reason", None) or error) from None
    if response.status != 200:
        raise bot_check(response.headers.get("cf-mitigated", ""), data) or _refused(response.status)
    hops = (each.redirect_location for each in (response.retries or retries).history)
    final = functools.reduce(urljoin, filter(None, hops), address)
    return Answer(final, _as_declared(data, response.headers.get("Content-Type", "")))


def _body(response: urllib3.HTTPResponse) -> bytes:
    data, deadline = bytearray(), monotonic() + 3 * PATIENCE
    while piece := response.read1(65536, decode_content=True):
        data += piece
        if len(data) > LARGEST_PAGE:
            most = LARGEST_PAGE // files.MEGABYTE
            raise Refusal("The page is larger than the limit of {most} MB.", most=most)
        if monotonic() > deadline:
            raise TimeoutError
    return bytes(data)


def _as_declared(data: bytes, content_type: str) -> bytes:
    """In UTF-8, where the header names a charset. Browsers take ISO-8859-1 for cp1252."""
    header = email.message.Message()
    header["Content-Type"] = content_type
    with contextlib.suppress(LookupError, ValueError):
        charset = codecs.lookup(header.get_content_charset("")).name
        return data.decode("cp1252" if charset == "iso8859-1" else charset).encode()
    return data


def _refused(status: int) -> Refusal:
    if status in (401, 403):
        return Refusal(
            "The forum shows it only to those who log in, or only to browsers (HTTP {status}).",
            status=status,
        )
    if status in (404, 410):
        return Missing(
            "The forum has no such page, or hides it from guests (HTTP {status}).", status=status
        )
    if status in (429, 503):
        return Busy("The forum is busy (HTTP {status}). Try later.", status=status)
    return Refusal("The forum is out of order (HTTP {status}). Try later.", status=status)


def _dead_line(host: str, error: object) -> Refusal:
    if isinstance(error, exceptions.SSLError):
        return Refusal("No secure connection to {host} could be made.", host=host)
    if isinstance(error, exceptions.ResponseError):
        return Refusal(
            "The forum redirects without end, as some do to those who are not logged in."
        )
    return Refusal(
        "{host} did not answer, or broke off. Check the address and your line.", host=host
    )
