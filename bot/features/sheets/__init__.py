"""Sheets: making, showing and editing them."""
