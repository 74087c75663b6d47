"""From what a viewer may see, to replies. Presenters decide no rule and no secret."""
