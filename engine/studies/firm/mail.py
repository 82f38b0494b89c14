"""A world's messages as an mbox file, which mail clients open.

Week 0 is dated from Monday 1 January 2001, and a round takes ten minutes. Chat and meetings are mail too, with their
channel in the subject and in ``X-MiniCorp-Channel``. The domain is one that is reserved for examples.
"""

import datetime
import email.utils
from collections.abc import Iterable
from email.header import Header
from email.mime.text import MIMEText
from typing import BinaryIO

from simgen.minicorp.firm.entries import Entry

_DOMAIN = "minicorp.example"
_FIRST_MORNING = datetime.datetime(2001, 1, 1, 8, tzinfo=datetime.UTC)
_LONGEST_LINE = 900  # bytes, within the standard's 998


def write_mail(file: BinaryIO, entries: Iterable[Entry], world: int) -> None:
    for entry in entries:
        if entry["kind"] == "message":
            when = _FIRST_MORNING + datetime.timedelta(weeks=entry["occurred_at"], minutes=10 * entry["round"])
            file.write(f"From {entry['role']}@{_DOMAIN} {when.ctime()}\n".encode())
            file.write(_letter(entry, world, when).as_bytes().rstrip(b"\n") + b"\n\n")


def _letter(entry: Entry, world: int, when: datetime.datetime) -> MIMEText:
    def id_of(name: str) -> str:
        return f"<{name}.{world}@{_DOMAIN}>"

    # Base64 keeps anything exact, a line that would pass for the start of the next message included.
    lines = entry["body"].split("\n")
    plain = all(_is_plain(line) and not line.lstrip(">").startswith("From ") for line in lines)
    letter = MIMEText(entry["body"], "plain", "us-ascii" if plain else "utf-8")
    subject = "Re: " * bool(entry["reply_to"]) + "Meeting: " * (entry["channel"] == "meeting") + entry["subject"]
    subject = " ".join(subject.split())
    letter["From"] = f"{entry['role']}@{_DOMAIN}"
    letter["To"] = ", ".join(f"{role}@{_DOMAIN}" for role in entry["to"] or [entry["role"]])
    charset = "us-ascii" if _is_plain(subject) and "=?" not in subject else "utf-8"
    letter["Subject"] = Header(subject, charset, header_name="Subject").encode()
    letter["Date"], letter["Message-ID"] = email.utils.format_datetime(when), id_of(entry["id"])
    if entry["reply_to"]:
        letter["In-Reply-To"] = id_of(entry["reply_to"])
        letter["References"] = " ".join(map(id_of, dict.fromkeys((entry["thread"], entry["reply_to"]))))
    letter["X-MiniCorp-Week"], letter["X-MiniCorp-Channel"] = str(entry["occurred_at"]), entry["channel"]
    if entry["withheld"]:
        letter["X-MiniCorp-Withheld"] = ", ".join(entry["withheld"])
    return letter


def _is_plain(line: str) -> bool:
    return line.isascii() and line.isprintable() and len(line) <= _LONGEST_LINE
