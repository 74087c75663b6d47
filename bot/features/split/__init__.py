"""A party in two places."""
