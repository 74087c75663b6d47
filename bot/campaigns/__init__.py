"""The state that is kept between commands: campaigns, their directory, and their limits."""
