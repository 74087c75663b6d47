"""Uploads and downloads: text, zips, pictures and case files."""
