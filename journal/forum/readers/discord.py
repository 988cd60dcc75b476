"""A channel, as DiscordChatExporter writes it in JSON."""

import re
from collections.abc import Mapping

from msgspec import Struct

from journal.forum import addresses
from journal.forum.posts import Notice, Page, Passage, Post
from journal.forum.readers import typed
from journal.forum.readers.source import Source, tidy, undated

_ROLLERS = re.compile(
    r"avrae|dice ?maiden|rollem(?:[ -]?(?:next|beta))?|dicelette|sidekick|rpbot", re.IGNORECASE
)
_SAID_BY_DISCORD = re.compile(r"Recipient|Call|Channel|Guild|ThreadCreated|Poll")
_MENTION = re.compile(r"<@!?(\d+)>")
_ADDRESSED = re.compile(r"@(.{1,40}?)(?: {1,2}(?:🎲|:game_die:)|: `|, [`'*]| rolled | has \*\*)")
_DICE_MAIDENS = re.compile(
    r"(?:(?:🎲|:game_die:) \*\*)?(.{1,40}?)(?:\*\*)? (?:Request: |Rolls?:|Roll Result:)"
)
_COMMAND = re.compile(r"\s*(?:[!/&.$]\w|r?\s?(?:\d{1,3}#)?\d{0,3}d\d)", re.IGNORECASE)


class _Named(Struct):
    id: str | int
    name: str | None = None


class _User(Struct, rename="camel"):
    name: str
    id: str | int = ""
    nickname: str | None = None
    is_bot: bool | None = None


class _Field(Struct):
    name: str | None = None
    value: str | None = None


class _Footer(Struct):
    text: str | None = None


class _Embed(Struct):
    title: str | None = None
    url: str | None = None
    description: str | None = None
    fields: list[_Field] | None = None
    footer: _Footer | None = None


class _Reference(Struct, rename="camel"):
    message_id: str | int | None = None


class _Interaction(Struct):
    user: _User | None = None


class _Message(Struct, rename="camel"):
    id: str | int
    author: _User
    content: str | None
    type: str | int | None = None
    timestamp: str | None = None
    timestamp_edited: str | None = None
    embeds: list[_Embed] | None = None
    mentions: list[_User] | None = None
    reference: _Reference | None = None
    interaction: _Interaction | None = None


class Export(Struct, rename="camel"):
    guild: _Named
    channel: _Named
    messages: list[_Message]
    message_count: int | None = None


def read(export: Export, source: Source) -> Page:
    forum = addresses.discord_forum(str(export.guild.id))
    channel = f"https://{forum.replace('/', '/channels/', 1)}/{export.channel.id}"
    messages = [each for each in export.messages if not _SAID_BY_DISCORD.match(str(each.type))]
    by_id = {str(message.id): message for message in messages}
    names, accounts = _people(export)
    posts = [
        Post(
            id=str(message.id),
            author=tidy(message.author.name),
            passages=_passages(message, names),
            url=f"{channel}/{message.id}",
            time=undated(message.timestamp or ""),
            edited=bool(message.timestamp_edited),
            bot=_is_roller(message.author),
            asker=tidy(_asker(message, before, by_id, names, accounts)) or None,
        )
        for before, message in zip([None, *messages], messages, strict=False)
    ]
    whole = (export.message_count or 0) <= len(export.messages)
    return Page(
        platform="discord",
        forum=forum,
        thread=str(export.channel.id),
        title=tidy(export.channel.name or ""),
        posts=tuple(posts),
        unbroken=whole,
        notices=_namesakes(messages, source),
    )


def _people(export: Export) -> tuple[dict[str, str], dict[str, set[str]]]:
    """The accounts by their ids, and those that go by each nickname."""
    users = [
        user
        for message in export.messages
        for user in (*(message.mentions or ()), _caller(message), message.author)
        if user
    ]
    names = {str(user.id): user.name for user in users}
    accounts: dict[str, set[str]] = {}
    for user in users:
        if not user.is_bot:
            accounts.setdefault(user.nickname or user.name, set()).add(user.name)
    return names, accounts


def _is_roller(user: _User) -> bool:
    return bool(user.is_bot and _ROLLERS.fullmatch(user.name.strip()))


def _caller(message: _Message) -> _User | None:
    return message.interaction.user if message.interaction else None


def _passages(message: _Message, names: Mapping[str, str]) -> tuple[Passage, ...]:
    parts: list[str | None] = [message.content]
    for embed in message.embeds or ():
        # The preview of a link is another site's text, and changes when that site does.
        if message.author.is_bot or not embed.url:
            parts += [embed.title, embed.description]
            parts += [text for field in embed.fields or () for text in (field.name, field.value)]
            parts.append(embed.footer.text if embed.footer else None)
    # A roller quotes nobody: where it draws a bar, the line is its own.
    own = _is_roller(message.author)
    text = "\n".join(part if own else typed.unquoted(part) for part in parts if part)
    for user in (message.mentions or ())[:100]:
        if user.nickname:  # it can change between two exports
            nickname = rf"@{re.escape(user.nickname)}(?!\w)"
            text = f"@{user.name}".join(re.split(nickname, text))
    text = _MENTION.sub(lambda at: f"@{names[at[1]]}" if at[1] in names else at[0], text)
    return tuple(typed.lines(text))


def _asker(
    message: _Message,
    before: _Message | None,
    by_id: Mapping[str, _Message],
    names: Mapping[str, str],
    accounts: Mapping[str, set[str]],
) -> str:
    """`names` are the accounts by their ids, and `accounts` those that go by each nickname."""
    if not _is_roller(message.author):
        return ""
    if caller := _caller(message):
        return caller.name
    replied = by_id.get(str(message.reference.message_id)) if message.reference else None
    if replied and not _is_roller(replied.author):
        return replied.author.name
    content, commander = message.content or "", _commander(message, before)
    is_mentioned = message.mentions and content.startswith(("@", "<@"))
    if not is_mentioned and (nickname := _nickname(message)):
        bearers = accounts.get(nickname, set())
        if len(bearers) == 1:
            return next(iter(bearers))
        return commander if commander in bearers else ""
    # The first mention is the roller's own. A later one may come from the player's comment.
    if mention := _MENTION.search(content):
        return names.get(mention[1], "")
    if message.mentions:
        return _first_mentioned(message.mentions, content).name
    return commander


def _nickname(message: _Message) -> str | None:
    """The one with which a roller starts its answer. Dice Maiden's is no mention."""
    is_maiden = "maiden" in message.author.name.lower()
    found = (_DICE_MAIDENS if is_maiden else _ADDRESSED).match(message.content or "")
    return found[1] if found else None


def _commander(message: _Message, before: _Message | None) -> str:
    if before and not message.reference and _COMMAND.match(before.content or ""):
        return "" if _is_roller(before.author) else before.author.name
    return ""


def _first_mentioned(users: list[_User], content: str) -> _User:
    return min(
        users[:100], key=lambda user: len(content.partition(f"@{user.nickname or user.name}")[0])
    )


def _namesakes(messages: list[_Message], source: Source) -> tuple[Notice, ...]:
    """A webhook counts as a bot, and can take any name."""
    accounts: dict[str, set[str]] = {}
    for message in messages:
        if _is_roller(message.author):
            accounts.setdefault(message.author.name, set()).add(str(message.author.id))
    return tuple(
        Notice(
            "In {file}, more than one account posts as {bot}. Check on Discord which is the bot.",
            file=source.name,
            bot=name,
        )
        for name, ids in accounts.items()
        if len(ids) > 1
    )
