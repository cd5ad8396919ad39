"""Aligning many pairs into one folder, on local processes or on a cluster."""
