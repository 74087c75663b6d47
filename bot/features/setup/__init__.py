"""Starting, setting up, exporting and importing a campaign."""
