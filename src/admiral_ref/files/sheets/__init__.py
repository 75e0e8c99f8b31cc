"""Spreadsheets of shots and cards, as CSV files or workbooks."""
