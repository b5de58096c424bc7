"""Measures of a printed page."""

MARGIN = 30


def share_filled(page):
    """How far down the printable part of a PDF's page its last line of text stands, from 0 to 1."""
    baselines = []

    def note(text, page_matrix, text_matrix, font, size):
        if text.strip():
            baselines.append(text_matrix[5] * page_matrix[3] + page_matrix[5])

    page.extract_text(visitor_text=note)
    height = float(page.mediabox.height)
    return (height - MARGIN - min(baselines)) / (height - 2 * MARGIN)


def assert_headed(texts):
    """There are later pages, and each says which it is: none is the overflow of the one before."""
    assert len(texts) > 1
    for place, text in enumerate(texts[1:], 2):
        assert f"Page {place} of {len(texts)}" in text
