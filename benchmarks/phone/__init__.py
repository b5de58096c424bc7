"""The phone edition in Chromium: `python -m benchmarks.phone`, and `python -m benchmarks.phone.kills`."""
