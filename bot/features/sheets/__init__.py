"""Investigators' and Entities' sheets: making, showing and editing them."""
