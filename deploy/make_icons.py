"""Draw the home-screen icons from static/icon.svg: `python -m deploy.make_icons`. It needs Chromium."""

import shutil

from playwright.sync_api import sync_playwright

from scorekeeper.folders import STATIC

# Phones cut their own shape out of the last two, so those are filled to the edge and leave a margin.
ICONS = {
    "icon-192": (192, "transparent", 0),
    "icon-512": (512, "transparent", 0),
    "apple-touch-icon": (180, "#0d4532", 0),
    "maskable-512": (512, "#0d4532", 6),
}

if __name__ == "__main__":
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, (size, ground, margin) in ICONS.items():
            page.set_viewport_size({"width": size, "height": size})
            style = f"margin: {margin}vw; background: {ground}; line-height: 0"
            page.set_content(f'<body style="{style}">{(STATIC / "icon.svg").read_text()}')
            page.screenshot(path=STATIC / "pwa" / f"{name}.png", omit_background=True)
