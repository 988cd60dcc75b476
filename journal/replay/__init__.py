"""From stored events to state: decoding, story order, folding, and comparing two folds."""
