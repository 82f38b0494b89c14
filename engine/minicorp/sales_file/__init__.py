"""Read a seller's sales: `columns` gives the cells their roles, `lines` clean rows, and `panel` weekly sums."""
