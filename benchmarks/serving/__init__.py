"""How fast the server is, beside a bare Flask route: `.venv/bin/python -m benchmarks.serving`.

Everything runs on loopback, in a temporary folder. docs/performance.md gives the method.
"""
