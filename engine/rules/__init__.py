"""The rules of the game, with one module for each rule or family of rules."""
