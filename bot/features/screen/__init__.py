"""The Overseer's screen: one private message at the bottom of the channel, whose pages run the game and its case."""
