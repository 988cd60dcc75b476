"""A browser's single-file save (.mht), which is an e-mail with the page as its first part."""

import re

from journal.errors import Refusal

_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?=[A-Za-z][\w-]*:)")
_MIME = re.compile(rb"^content-type:\s*(?:multipart/related|text/html)", re.I | re.M)


def is_archive(data: bytes) -> bool:
    return bool(_HEADER.match(data) and _MIME.search(data, 0, 8000))


def unpack(data: bytes, name: str) -> tuple[bytes, str, str]:
    """The page, the encoding that the archive names, and the address that it came from."""
    import email

    try:
        archive = email.message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip())
        for part in archive.walk():
            page = part.get_content_type() == "text/html" and part.get_payload(decode=True)
            if isinstance(page, bytes):
                address = part["Content-Location"] or archive["Snapshot-Content-Location"] or ""
                return page, part.get_content_charset() or "", "".join(str(address).split())
    except (RecursionError, ValueError):
        pass
    raise Refusal(
        '{file} is a web archive with no page in it. Save the thread again as "HTML only".',
        file=name,
    )
