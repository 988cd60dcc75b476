"""Seals, verifying, exports and restoring."""
