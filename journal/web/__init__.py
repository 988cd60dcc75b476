"""The GM's desk in a browser, and the players' static site. Both only call the campaign."""
