"""The commands. Each reads its options, calls one action, and hands the result to a presenter."""
