"""Each game's own commands: a module named after it, with its `ACTIONS` and `ODDS`."""
