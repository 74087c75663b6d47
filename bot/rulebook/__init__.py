"""The rules in our own words, and finding the one that a player means."""
