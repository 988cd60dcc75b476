"""Each game's own forms: a module named after it, with its `FORMS`."""
