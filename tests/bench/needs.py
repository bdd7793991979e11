"""A shipped level names what carries its idea in a comment, such as `; needs: text_hates, knife`."""

import re


def needs(level: str) -> list[str]:
    match = re.search(r"^; needs:(.*)", level, re.M)
    return [thing.strip() for thing in match[1].split(",")] if match else []


def without(level: str, needed: str) -> str:
    """The level with that word's tiles made meaningless, or with that other thing taken away."""
    head, rest = level.split("[legend]\n")
    legend, board = rest.split("[map]\n")
    instead = ["text_inert:inert"] if needed.startswith("text_") else []
    entries, found = [], False
    for glyph, cell in re.findall(r"^(\S) = (.*)", legend, re.M):
        kept = []
        for thing in cell.split(", "):
            matches = needed in (thing, thing.split(":")[0])
            kept += instead if matches else [thing]
            found |= matches
        if kept:
            entries.append(f"{glyph} = {', '.join(kept)}\n")
        else:
            board = board.replace(glyph, ".")
    if not found:
        raise ValueError(f"it needs {needed}, which is not in its legend")
    return f"{head}[legend]\n{''.join(entries)}\n[map]\n{board}"
