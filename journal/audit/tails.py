"""Exact tail chances for fair dice, in whole numbers throughout."""

import functools
import math
from fractions import Fraction

_REMEMBERED = 512
"""From one look at the table to the next, most rollers have not rolled."""


def sum_at_most(count: int, sides: int, total: int) -> Fraction:
    """By inclusion and exclusion over the dice that would pass their sides.

    Each term comes from the one before, as working out every binomial anew is too slow.
    """
    if total < count or total >= count * sides:
        return Fraction(total >= count)
    term = ways = math.comb(total, count)
    for over in range(1, (total - count) // sides + 1):
        top = total - (over - 1) * sides
        shrinks = math.perm(top - count, sides) * (count - over + 1)
        term = -term * shrinks // (math.perm(top, sides) * over)
        ways += term
    return Fraction(ways, sides**count)


def hits_at_most(count: int, sides: int, hits: int) -> Fraction:
    """That one face shows at most this often."""
    term, ways = (sides - 1) ** count, 0
    for shown in range(min(hits, count) + 1):
        ways += term
        term = term * (count - shown) // ((shown + 1) * (sides - 1))
    return Fraction(ways, sides**count)


@functools.lru_cache(_REMEMBERED)
def sum_as_extreme(count: int, sides: int, total: int) -> Fraction:
    """Of a sum at least this far from the average, on either side."""
    nearer_end = min(total, count * (sides + 1) - total)
    return min(Fraction(1), 2 * sum_at_most(count, sides, nearer_end))


@functools.lru_cache(_REMEMBERED)
def hits_as_extreme(count: int, sides: int, hits: int) -> Fraction:
    """Twice the smaller tail."""
    low, high = hits_at_most(count, sides, hits), 1 - hits_at_most(count, sides, hits - 1)
    return min(Fraction(1), 2 * low, 2 * high)
