"""Saved forum pages, made up for tests."""

import html

from attrs import frozen

DICE_ACCOUNT = "Dice Master"


@frozen
class Written:
    id: int
    author: str
    body: str
    edited: bool = False


def dice_post(id, roller, faces, sides=10):
    """What Forumotion's dice account writes."""
    values = ", ".join(f"<strong>{face}</strong>" for face in faces)
    header = f"Le membre '<strong>{html.escape(roller)}</strong>' a effectué l'action suivante"
    body = f"{header} : <strong>Lancer de dés</strong><hr>'D{sides}' : {values}"
    return Written(id, DICE_ACCOUNT, body)


def page(posts, host="forum.example", topic=7):
    """A phpBB 3 page."""
    date = "Mon Mar 02, 2026 1:37 pm"
    notice = f'<div class="notice">Last edited by X on {date}, edited 1 time in total.</div>'
    bodies = "".join(
        f'<div id="p{post.id}" class="post"><div class="postbody"><p class="author">'
        f'<a href="./viewtopic.php?p={post.id}#p{post.id}">Post</a> by '
        f"<strong>{html.escape(post.author)}</strong>"
        f' » <time datetime="2026-03-02T13:37:00+00:00">{date}</time></p>'
        f'<div class="content">{post.body}</div>{notice * post.edited}</div></div>'
        for post in posts
    )
    link = f'<link rel="canonical" href="https://{host}/viewtopic.php?t={topic}">'
    head = f'<head><meta charset="utf-8"><title>The inn</title>{link}</head>'
    return f'<!DOCTYPE html><html>{head}<body id="phpbb">{bodies}</body></html>'
