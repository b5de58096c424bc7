"""A club night's paper: its seating and standings for the wall, and a card and a sheet for each table."""
