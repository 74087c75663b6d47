"""Results that follow one another closely, shown in one public message."""
