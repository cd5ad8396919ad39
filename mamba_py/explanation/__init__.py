"""Why a result is as it is, and how to say so."""
