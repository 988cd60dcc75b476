"""The desk's pages, a blueprint each."""
