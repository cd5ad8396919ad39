"""What the values of a column are like, and how those of two columns compare."""
