"""The app on a laptop or a server, for many phones."""
