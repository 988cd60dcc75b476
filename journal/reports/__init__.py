"""Words for what the journal knows: documents for people, and JSON for programs."""
