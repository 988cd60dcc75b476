"""Languages, catalogues, and the phrases that reports share."""
