"""Dates, which a data set holds as milliseconds since 1970 in UTC."""
