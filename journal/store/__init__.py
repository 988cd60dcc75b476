"""Tables, appending, reading, the hash chain and checkpoints. Knows no game."""
