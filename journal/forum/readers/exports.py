"""JSON files: which program wrote one, and what is wrong with one that cannot be read."""

import msgspec

from journal.errors import Refusal
from journal.forum.posts import Page
from journal.forum.readers import discord, discourse
from journal.forum.readers.source import Source, finish


def read(text: str, source: Source) -> Page:
    data = text.encode()
    try:
        is_object = text.lstrip().startswith("{")
        keys = msgspec.json.decode(data, type=dict[str, msgspec.Raw]) if is_object else {}
        if "post_stream" in keys:
            topic = msgspec.json.decode(data, type=discourse.Topic, strict=False)
            return finish(discourse.read(topic, source), source)
        if "messages" in keys:
            export = msgspec.json.decode(data, type=discord.Export, strict=False)
            return finish(discord.read(export, source), source)
    except msgspec.ValidationError as error:
        raise Refusal(
            "{file} does not have the shape of an export: {cause}. Export the thread again.",
            file=source.name,
            cause=str(error),
        ) from None
    except (msgspec.DecodeError, RecursionError):
        raise Refusal(
            "{file} is cut off or damaged JSON. Export the thread again, and let it finish.",
            file=source.name,
        ) from None
    if "errors" in keys:
        raise Refusal(
            "{file} holds the forum's error message, and no posts. Log in, and save it again.",
            file=source.name,
        )
    raise Refusal(
        "{file} is JSON, but neither a Discourse topic nor a file from DiscordChatExporter. "
        "Export the thread as one of those, or as a CSV of posts.",
        file=source.name,
    )
