"""From what a viewer may see, to replies. Presenters decide no rule, and ask a `Sight` about every secret."""
