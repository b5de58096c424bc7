"""“We play it differently”: from a verdict to the setting behind it, and back."""
