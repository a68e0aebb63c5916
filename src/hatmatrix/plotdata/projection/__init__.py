"""The response and the columns as arrows, with true lengths and angles."""
