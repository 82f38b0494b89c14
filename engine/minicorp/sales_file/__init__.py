"""Read a seller's sales: `grid` gives cells, `columns` their roles, `lines` clean rows, and `panel` weekly sums."""
