"""Where a sheet has its headings, and what each column is for."""
