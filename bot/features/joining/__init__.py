"""Ready-made Investigators, and scars."""
