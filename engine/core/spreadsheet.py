"""Text for a file that a spreadsheet will open."""


def inert(text: str) -> str:
    """With an apostrophe before anything that would be taken for a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r")) else text
