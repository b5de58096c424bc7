"""Games and entries that many tests play."""

from io import BytesIO

from pypdf import PdfReader

TWO_TEAMS = [{"players": ["Ana", "Bo"]}, {"players": ["Cy", "Inês"]}]
REFERENCE_RULES = {"extends": "family", "threes": {"red_held": 500}}
#: 2,165 to 495 under `REFERENCE_RULES`.
REFERENCE_ROUND = [
    {"books": {"clean": 2, "dirty": 2}, "table": 490, "left": 25, "went_out": True},
    {"books": {"clean": 1, "dirty": 1}, "table": 265, "left": 70, "red_threes_held": 1},
]
AWKWARD_NAMES = ["Inês O’Neil", "<b>Bo</b>", 'Al "Ace" & Co', "Zoë 🃏"]


def pdf_text(content):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(BytesIO(content)).pages).split())
