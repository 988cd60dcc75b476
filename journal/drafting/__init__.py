"""Posts and a world in, proposed actions out. Nothing here reads or writes a journal."""
