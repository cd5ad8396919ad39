"""SQL scripts and dumps: text, then statements, then tables with their rows."""
