"""The Overseer's screen: one private message at the foot of the channel, whose pages run the game and its case."""
