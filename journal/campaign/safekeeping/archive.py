"""Exports: a campaign as JSON Lines, with the very bytes that were hashed. See docs/format.md."""

import os
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, TextIO

import msgspec
from attrs import field, frozen

from journal import files, progress
from journal.campaign.safekeeping import proof
from journal.campaign.safekeeping.proof import Link, Seal
from journal.errors import Advice, Refusal
from journal.replay import codec
from journal.replay.fold import Replay
from journal.replay.journal import Journal
from journal.replay.public import checkpoints as players
from journal.replay.records import Init
from journal.store.envelope import FIELDS, Event, Text

if TYPE_CHECKING:
    from journal.store.reader import Reader
    from journal.store.writer import Writer

FORMAT = "kronika-export"
VERSION = 1
LONGEST_LINE = 200 * files.MEGABYTE

File = str | os.PathLike[str]


@frozen
class Header:
    format: str
    version: int
    campaign: str
    name: str
    seal: str


@frozen
class _Written:
    salt: str
    body: str


@frozen
class _Line(Event):
    texts: dict[str, _Written] = field(factory=dict)


def export(reader: "Reader", file: File, place: str) -> Seal:
    last = reader.event(reader.head)
    seal = Seal(reader.head, last.hash if last else "")
    header = Header(FORMAT, VERSION, reader.campaign.uuid, reader.campaign.name, str(seal))
    with files.writing(file) as out:
        out.write(msgspec.json.encode(header) + b"\n")
        return proof.require_sound(proof.verify(header.campaign, _written(reader, out)), place)


def _written(reader: "Reader", out: BinaryIO) -> Iterator[Link]:
    encode = msgspec.json.Encoder().encode
    for event, texts in proof.links(reader):
        line: dict[str, Any] = dict(zip(FIELDS, event.fields, strict=True), hash=event.hash)
        if texts:
            line["texts"] = {text.field: _Written(text.salt, text.body) for text in texts}
        out.write(encode(line) + b"\n")
        yield event, texts


class Archive:
    """An export that has been read through, and found sound."""

    def __init__(self, file: File) -> None:
        self._file = file
        lines = self._lines()
        self.header = self._header(next(lines, ""))
        lines.close()
        self.seal = Seal.read(self.header.seal)
        self.end = self._check(self._links())
        """The seal after its last event."""
        first = next(self._links())[0]
        self.name = codec.decode(Init, 1, first.payload, first.version).name

    def _check(self, chain: Iterator[Link]) -> Seal:
        verdict = proof.verify(self.header.campaign, chain, [self.seal])
        return proof.require_sound(verdict, str(self._file))

    def holds_more(self) -> bool:
        """Whether anything follows its last event, such as a second export."""
        return sum(1 for _ in self._lines()) > self.end.events + 1

    def _lines(self) -> Generator[str, None, None]:
        try:
            with Path(self._file).open("rb") as raw:
                encoding = files.detect(raw.read(1024))
            with Path(self._file).open(encoding=encoding, errors="replace") as text:
                yield from _filled_lines(text)
        except OSError as error:
            raise files.cannot_read(self._file, error) from None

    def _header(self, line: str) -> Header:
        try:
            start = msgspec.json.decode(line, type=dict[str, Any])
            if start.get("format") == FORMAT and start.get("version") != VERSION:
                raise Refusal(
                    "{db} was written by a newer release of Krónika, and is left untouched. "
                    "Upgrade Krónika to open it.",
                    db=self._file,
                )
            return msgspec.convert(start, Header)
        except msgspec.DecodeError:
            raise Refusal(
                "{file} is no Krónika export.",
                Advice("Name a file that `kronika export` wrote."),
                Advice("A journal needs no restoring: name it with --db."),
                file=self._file,
            ) from None

    def _links(self) -> Iterator[Link]:
        """A line that cannot be read ends the chain, which the seal then shows to be cut."""
        decode = msgspec.json.Decoder(_Line).decode
        lines = self._lines()
        next(lines, None)
        for count, line in enumerate(lines, 1):
            try:
                event = decode(line)
            except msgspec.DecodeError:
                return
            if not count % 5000:
                progress.report(count, self.seal.events)
            yield event, [Text(event.seq, key, t.salt, t.body) for key, t in event.texts.items()]

    def copy_to(self, writer: "Writer") -> None:
        def copied() -> Iterator[Link]:
            for event, texts in self._links():
                writer.copy(event)
                for text in texts:
                    writer.keep(text)
                yield event, texts

        # The file could have changed since it was checked.
        self._check(copied())
        # This refuses what only a newer release can read, and makes the checkpoints.
        Replay(journal := Journal(writer), keeper=writer).run()
        players.complete(journal, writer)


def _filled_lines(text: TextIO) -> Iterator[str]:
    while line := text.readline(LONGEST_LINE):
        if not line.isspace():
            yield line
