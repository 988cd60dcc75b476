"""Moving a running campaign in from a spreadsheet."""
