"""The journal and the story as the players know them."""
