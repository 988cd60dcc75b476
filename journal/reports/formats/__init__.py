"""A document's blocks, and each way to print them."""
