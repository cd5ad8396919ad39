"""A curator's work: her decisions file, her rows in the output, and what to review first."""
