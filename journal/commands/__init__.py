"""The click commands. They read arguments, call the campaign, and show its answer."""
