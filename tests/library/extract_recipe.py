#!/usr/bin/env python3
"""extract_recipe.py PAGE HEADING prints the C program under a heading of a Markdown page, without its main."""
import sys
from pathlib import Path


def main() -> None:
    page, heading = sys.argv[1:]
    text = Path(page).read_text(encoding="utf-8")
    start = text.index("```c\n", text.index(f"# {heading}\n")) + len("```c\n")
    end = text.index("int main(", start)
    # The page has its own style, which leaves out braces.
    print(f"/* NOLINTBEGIN(readability-*) */\n{text[start:end]}/* NOLINTEND(readability-*) */")


if __name__ == "__main__":
    main()
