"""Paper: score sheets and the rules card, as HTML for the browser and as PDFs."""

from scorekeeper.sheets.layout import MOST_COPIES, PAPERS, PrintOptions
from scorekeeper.sheets.pdf_printer import NoPango, PdfPrinter, PrintFailed, pango_advice
from scorekeeper.sheets.rules_card import rules_card
from scorekeeper.sheets.score_sheets import blank_sheet, filled_sheet
from scorekeeper.sheets.sheet import Sheet

__all__ = [
    "MOST_COPIES",
    "PAPERS",
    "NoPango",
    "PdfPrinter",
    "PrintFailed",
    "PrintOptions",
    "Sheet",
    "blank_sheet",
    "filled_sheet",
    "pango_advice",
    "rules_card",
]
