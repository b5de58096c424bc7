"""Flask-WTF forms. Each works without JavaScript, and keeps what was typed when it is refused."""
