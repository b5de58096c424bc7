"""The Flask application: pages for people, and a JSON API for programs."""
