"""The HTML pages and their chart: the sheets, the report, and the live chart of the phones."""
