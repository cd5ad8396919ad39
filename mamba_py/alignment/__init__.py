"""Correspondences and their file formats."""
