"""Results that follow one another closely, combined in one public message."""
