"""The command line: thin shells over the functions of `mamba_py`."""
