"""Workbooks. python-calamine reads .xlsx, .ods and .xls, and openpyxl writes .xlsx."""
