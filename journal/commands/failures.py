"""An error of the operating system that no command has put into words: one line, and exit 1."""

import contextlib
import json
import sys
from collections.abc import Iterator

import click

from journal.reports.formats.terminal import printable
from journal.reports.wording.words import _


@contextlib.contextmanager
def reported(ctx: click.Context) -> Iterator[None]:
    try:
        try:
            yield
        finally:
            # Short output would otherwise fail only as Python exits.
            sys.stdout.flush()
    except OSError as error:
        message = printable(_message(error))
        as_json = error.filename is not None and ctx.obj is not None and ctx.obj.as_json
        answer = json.dumps({"error": message, "findings": []}) + "\n" if as_json else ""
        for stream, text in ((sys.stdout, answer), (sys.stderr, message + "\n")):
            try:
                stream.write(text)
                stream.flush()
            except OSError:
                # Closing drops what is buffered, which Python would try to write once more.
                with contextlib.suppress(OSError):
                    stream.close()
        ctx.exit(1)


def _message(error: OSError) -> str:
    cause = error.strerror or error
    if error.filename is not None:
        return _(
            "{file} cannot be used: {cause}. Check its name, its folder and the free space.",
            file=error.filename,
            cause=cause,
        )
    return _(
        "Reading or writing failed: {cause}. Check where the output goes, and the free space. "
        "Before repeating a command, see whether it went through: kronika log",
        cause=cause,
    )
