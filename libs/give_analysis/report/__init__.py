"""Reports: `build` makes a `Report` of a dataset, and `terminal`, `page` and `Report.as_json` show it.

Only `page` imports matplotlib.
"""
