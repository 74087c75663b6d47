"""One evening of the sample case, played by taps with the same choices on this release and on 2.0.0."""
