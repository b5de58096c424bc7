"""Links and QR codes for other phones."""
