"""Recording: a command, its ledger, where a fact lands, its dice, corrections and the receipt."""
