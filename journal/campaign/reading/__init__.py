"""What the journal says, for the GM or for the players."""
