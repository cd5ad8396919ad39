"""Other ways to read a tokenised label."""


def without_class_name(
    label: tuple[str, ...], class_label: tuple[str, ...]
) -> tuple[str, ...] | None:
    """What stands before the class's name, if the label ends with it and says more.

    >>> without_class_name(("writes", "paper"), ("paper",))
    ('writes',)
    """
    kept = len(label) - len(class_label)
    if class_label and kept > 0 and label[kept:] == class_label:
        return label[:kept]
    return None


def of_inverted(label: tuple[str, ...]) -> tuple[str, ...] | None:
    """`Y X` for a label that reads `X of Y` or `X of the Y`, turned at its first `of`.

    >>> of_inverted(("member", "of", "conference"))
    ('conference', 'member')
    """
    if "of" not in label:
        return None
    turn = label.index("of")
    head, modifier = label[:turn], label[turn + 1 :]
    if modifier[:1] == ("the",):
        modifier = modifier[1:]
    return modifier + head if head and modifier else None
