"""An Investigation's story."""
