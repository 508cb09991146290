"""The hunt's measures, report and export."""
