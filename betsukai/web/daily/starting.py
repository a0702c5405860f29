"""A site's file for a publisher to start from."""

import secrets
from datetime import date
from pathlib import Path
from string import Template

from betsukai.formats.writers.text import one_line
from betsukai.printing.publishing.starting import write_new
from betsukai.web.player.page import text_of
from betsukai.words.language import built_in


def write_site_file(path: Path) -> None:
    text = Template(text_of("daily/new_site.toml")).substitute(
        name=one_line(path.name),
        languages=", ".join(built_in()),
        today=date.today(),
        seed=secrets.randbelow(10**12),  # too many to try, so the days to come stay secret
    )
    write_new(path, text.encode())
