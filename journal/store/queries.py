"""The queries that one page runs dozens of times. Building one costs more than running it.

`+ 0` and the concatenation keep the planner off an index, and so on the right one.
"""

from sqlalchemy import BindParameter, bindparam, func, literal_column, select, tuple_

from journal.store.tables import checkpoints, events, tags, texts

_e, _c = events.c, checkpoints.c
_CAMPAIGN: BindParameter[int] = bindparam("campaign")
_SEQS: BindParameter[list[int]] = bindparam("seqs", expanding=True)
_FROM_DAY = _e.day >= bindparam("from_day")
_KNOWN = _e.seq + 0 <= bindparam("last")

OURS = _e.campaign == _CAMPAIGN
BETWEEN = _e.seq.between(bindparam("first"), bindparam("last"))
KIND = _e.kind.concat(literal_column("''"))
ENVELOPES = select(*list(_e)[1:]).where(OURS)

LAST = select(_e.seq, _e.hash).where(OURS).order_by(_e.seq.desc()).limit(1)
HASH = select(_e.hash).where(OURS, _e.seq == bindparam("seq"))
KINDS = select(_e.kind, _e.target).where(OURS, _e.seq.in_(_SEQS))
OUTLINE = select(KIND, _e.target, func.min(_e.day)).where(OURS, BETWEEN).group_by(KIND, _e.target)
REACHING = select(_e.seq).where(OURS, BETWEEN, _e.day + 0 <= bindparam("to_day")).limit(1)
DAYS = select(_e.seq, _e.day).where(OURS, _e.kind == bindparam("of_kind"), _FROM_DAY, _KNOWN)

EVENT = ENVELOPES.where(_e.seq == bindparam("seq"))
EVENTS = ENVELOPES.where(_e.seq.in_(_SEQS))
AIMED = ENVELOPES.where(_e.target.in_(_SEQS))
OF_KIND = ENVELOPES.where(_e.kind.in_(bindparam("kinds", expanding=True)), _FROM_DAY)
DISPLACED = ENVELOPES.where(_FROM_DAY, _e.target.is_not(None) | _e.after.is_not(None))
STORY = (
    select(_e.seq, _e.day, _e.kind, _e.version, _e.payload)
    .where(OURS, _KNOWN, _e.kind != bindparam("without"), _e.day <= bindparam("to_day"))
    .where(tuple_(_e.day, _e.seq) > tuple_(bindparam("on"), bindparam("past")))
    .order_by(_e.day, _e.seq)
    .limit(bindparam("most"))
)

TEXTS = (
    select(*list(texts.c)[1:])
    .where(texts.c.campaign == _CAMPAIGN, texts.c.seq.in_(_SEQS))
    .order_by(texts.c.seq, texts.c.field)
)
TAGGED = select(tags.c.seq).where(tags.c.campaign == _CAMPAIGN, tags.c.tag.in_(_SEQS))
TAGGED_TO = select(tags.c.seq).where(
    tags.c.campaign == _CAMPAIGN, tags.c.tag == 0, tags.c.place == bindparam("version")
)

# In SQLite a damaged number can be a text, which is greater than any number.
CHECKPOINT = _c.campaign == _CAMPAIGN, _c.engine == bindparam("engine"), _c.seq < 2**31 - 1
CHECKPOINT_DAYS = (
    select(_c.day)
    .where(*CHECKPOINT, _c.day >= bindparam("from_day"), _c.day < bindparam("before_day"))
    .order_by(_c.day.desc())
)
