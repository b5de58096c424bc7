"""What may be played in a turn: melds, openings, pickups and going out."""
