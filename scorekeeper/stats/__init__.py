"""The record book's arithmetic. Pure: games in; standings, records, recaps and charts out."""
