"""The lines of the tables that the scripts print for the docs."""


def row(*cells: object) -> str:
    return f"| {' | '.join(f'{x:.3f}' if isinstance(x, float) else str(x) for x in cells)} |"


def header(*names: str) -> str:
    return f"{row(*names)}\n{'|---' * len(names)}|"
