"""Each game's own words: a module named after it, with a `PHRASES`."""
