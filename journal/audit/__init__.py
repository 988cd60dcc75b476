"""The journal held against the rules, against the posts, and against chance."""
