"""The commands that take in forum posts, and that erase their text."""

from journal.commands.actions import own

COMMANDS = [own("import"), own("paste"), own("sync"), own("redact")]
