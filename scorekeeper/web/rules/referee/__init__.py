"""The referee: is that legal?"""
