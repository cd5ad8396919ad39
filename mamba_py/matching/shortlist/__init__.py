"""Which labels and entities are worth comparing, found by index and never by trying all pairs."""
