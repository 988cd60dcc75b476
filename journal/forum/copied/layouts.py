"""How each forum's posts begin and end in copied text.

The patterns see the text without empty lines, and with `§` in place of the date that ends a line.
"""

import re

from attrs import field, frozen

DATE = "\x01"
"""What `§` stands for: no text has it."""


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text.replace("§", DATE), re.MULTILINE)


def _line(*choices: str) -> re.Pattern[str]:
    return _pattern(f"(?:{'|'.join(choices)})$")


@frozen
class Layout:
    head: re.Pattern[str] = field(converter=_pattern)
    """Whole lines. Without an `author`, the name is at the top of the profile above them."""
    has_profile_below: bool = False
    """Between the head and the text."""
    is_below_text: bool = False
    """Then the post starts with its author's profile."""
    is_sure: bool = True
    """No post would hold such lines by chance."""


_NAME = r"(?P<author>[^\n§]{1,60}?)"
_BY = r"(?:#\d+ ?)?(?:(?:(?:Posted |Written )?[Bb]y|(?:Écrit |Posté )?[Pp]ar|Írta:) )?"
_SHORT = r"[^\n§]{1,60}"
_POST = r"(?:Post|Unread post|Message|Message non lu|Hozzászólás|Témanyitás)"
_SUBJECT = r"(?:Subject|Post subject|Sujet|Sujet du message|Tárgy|Hozzászólás témája) ?:"

LAYOUTS = {
    "phpBB": Layout(rf"^(?:#\d+ ?)?{_POST}? ?(?:by|par|de|Szerző:) {_NAME} ?» §$"),
    "Forumotion": Layout(
        rf"^(?:#\d+ ?)?(?:{_POST}? ?(?:[Bb]y|par|Szerző:)|{_POST}) (?!{_SUBJECT})"
        rf"{_NAME}(?: [Oo]n| le)? §$"
    ),
    "phpBB 2": Layout(
        rf"^{_POST}? ?(?:{_SUBJECT} [^\n§]{{1,200}}|(?:Posted|Posté le|Elküldve) ?: )§.*$"
    ),
    "XenForo": Layout(r"^§(?:\n[^\n§#]{1,20}){0,3}\n#[\d,]+(?:\n§\n#[\d,]+)?$"),
    "XenForo 1": Layout(
        rf"^(?=#\d+ [^\n]*, §$|[^\n]*, §\s#\d+)(?:#\d+ )?{_NAME}, §(?:\s#\d+)?$",
        is_below_text=True,
    ),
    "SMF": Layout(
        r"^(?:« (?:(?:Reply|Réponse|Válasz) #\d+ )?(?:on|le|Dátum) ?: § »"
        r"|(?:Reply|Réponse|Válasz) #\d+ - §)$"
    ),
    "vBulletin": Layout(
        r"^(?:§ #\d+|#\d+ §|#\d+\n(?:(?:Old|Unread|Posted|Vieux|Régi) )+§)\n"
        rf"(?!#|\d+[/.-]\d){_NAME}$",
        has_profile_below=True,
    ),
    "MyBB": Layout(r"^#\d+\n§(?: \(.*\))?$"),
    "Invision": Layout(r"^(?:Posted|Posté\(e\)|Posté|Elküldve:?) §(?: \(.*\))?$", is_sure=False),
    "RPoL": Layout(
        rf"^{_NAME}\n(?:[^\n§]{{0,40}}, )?\d+ posts?\n(?:{_SHORT}\n){{0,3}}§(?:\nmsg #\d+.*)?$"
    ),
    "Discord": Layout(rf"^(?:{_NAME}(?:\n? ?(?:APP|BOT|APPLI|ALK\.?))?[\n ]— §|\[§\])$"),
    "Discourse": Layout(
        rf"^(?:post by|message de|publication de) {_NAME}(?: on| le)? §"
        rf"(?:(?:\n{_SHORT}){{1,5}}?\n(?:§|\d+ ?[mhdj]|\w+\.? ['’]?\d+))?$"
    ),
    "numbered": Layout(rf"^{_NAME} § #\d+$", is_sure=False),
    # The general rule: a name and a date, on one line or on two.
    "one line": Layout(
        rf"^{_BY}{_NAME}"
        r"(?: wrote| said| a écrit| írta)?(?: on| le| [-–|•·»@]|[,:])? \(?§\)?:?$",
        is_sure=False,
    ),
    "two lines": Layout(rf"^{_BY}{_NAME}\n§$", is_sure=False),
}

AVATAR = _line(r"User avatar|.{1,60}'s Avatar|Avatar (?:de|du|of) .{1,60}|Avatar|.{1,60} avatarja")
"""A browser copies an image as its description."""
PRESENCE = _line(r"(.{1,60}) \1 (?:is o(?:nline now|ffline)|est (?:dé|actuellement )connecté)")

FOOT = _line(
    r"Top|Haut|Vissza (?:a tetejére|az elejére).*|Back to top.*|Revenir en haut.*",
    r"Logged|IP archivée|Naplózva|(?:Report to moderator|Signaler au modérateur).*",
    r"(?:Reply With Quote ?|Répondre avec citation ?|Válasz idézettel ?)+|Offline|Hors ligne",
    r"(?:Last edited by|Dernière (?:édition|modification) par|Modifié en dernier par) .*",
    r"Share this post|Link to (?:post|comment)|Reactions: .*|Réactions ?: .*|Reakciók: .*",
    r"(?:(?:Website|Find|Reply|Quote|Like|Dislike|Report|Trouver|Répondre|Keresés|Válasz) ?){2,}",
    r"Find|Reply|Trouver|Répondre|Válasz|J'aime ?Je n'aime pas|_{17,18}|\d+ (?:Likes?|Repl\w+)",
    r"(?:Display posts from|Afficher les messages|Hozzászólások megjelenítése|Powered by) .*",
    r"Page \d+ (?:of|sur) \d+.*|\d+ / \d+ oldal.*|(?:Sponsored content|Contenu sponsorisé).*",
    r"(?:Suggested|Related|New & Unread) [Tt]opics|Home Categories .*|Message #\S+",
    r"Similar (?:[Tt]opics|[Tt]hreads)|Sujets similaires|Hasonló témák|Discussions similaires",
)
"""The first line that is no longer the post's."""

_FIELDS = (
    "Posts|Messages|Likes Received|Trophy Points|Joined|Join [Dd]ate|Registered|Location|"
    "Threads|Reputation|Age|Gender|Inscription|Date d'inscription|Enregistré le|Inscrit le|"
    "Localisation|Sujets|Âge|Nombre de messages|"
    "Hozzászólások(?: száma)?|Csatlakozott|Regisztráció|Tartózkodási hely|Témák"
)
FIELD = _line(rf"(?:{_FIELDS})(?: ?:.{{0,80}})?", r"[\d,]+ posts?")
"""A line of a member's profile."""

BUTTON = _line(
    r"\w|\W+|Quote|Reply|Citer|Citation|Répondre|Idézet|Válasz|Report(?: post)?|Find|Website",
    r"(?:Online|Offline|En ligne|Hors ligne|Go (?:down|up)|Aller en bas|Like|Dislike)",
    r"View (?:Profile|Forum Posts)|Visit Homepage|Private Message",
    r"Reply with quote|Répondre en citant.*|Hozzászólás az előzmény idézésével",
    r"(?:Back to top|Revenir en haut|Vissza az elejére).*|Top|Haut|Logged|Naplózva|IP archivée",
    r"Original [Pp]oster|Dismiss Notice|Status|Sort .*|Last reply|.* ago",
    r"Reactions: .*|Last edit.*|Link to post|Share (?:this post|on other sites)",
)
"""What may stand above a profile, and is no name."""

TOP = _line(
    r"Author(?: Message| Topic:.*)?|Auteur(?: Message| Sujet ?:.*)?|Szerző(?: Üzenet| Téma:.*)?",
    r".{0,20}\b(?:Next|Last|Suivant|Dernier|Következő|Utolsó)\W*|Recommended Posts",
    r"(?:Thread Modes|Threaded Mode|Thread starter|Start date|Auteur de la discussion).*",
)
"""The last line of what stands above the first post."""
