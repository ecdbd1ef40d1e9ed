import regex


def any_word(pattern: str) -> regex.Pattern[str]:
    """Latin words must stand whole; Marathi ones may carry an ending."""
    return regex.compile(rf"(?i)(?<![\p{{L}}\p{{M}}])(?:{pattern})(?![a-z])")
