"""Slantscope beside other tools. Each module has `rows`, which gives its part of the table."""
