"""Building the phone edition as a folder of static files. Nothing here reaches a phone."""
