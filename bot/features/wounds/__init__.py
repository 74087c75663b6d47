"""Threat, Fear, Vitality, Effects and Conditions."""
