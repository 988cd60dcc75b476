"""Saved threads in, posts and rolls out: a reader for each platform, a grammar for each roller."""
