"""Checking and repairing any alignment."""
