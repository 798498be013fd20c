"""The library behind the commands in utils/."""
