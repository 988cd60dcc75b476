"""The games. Pure: no database, no clock and no random numbers."""
