"""What all features' words share."""
