"""Finding an author's mistakes in a case that has been read. `findings` is the way in."""
