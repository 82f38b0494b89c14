"""What would a dearer kettle have earned? Branch a market, and let both sides of each pair meet the same shoppers."""

import statistics

from simgen.minicorp import Market, routine

WEEKS, REPLICATES = 6, 4
market = Market("marketplace", seed=0)


def profit(branch, *changes):
    for _ in range(WEEKS):
        view = branch.view()
        branch.step([*routine(view).actions(view), *changes])
    return branch.profit(closed=True) / 100


dearer = {"kind": "set_price", "product": "steel-kettle", "price_cents": 4500}
effects = [profit(market.branch(n), dearer) - profit(market.branch(n)) for n in range(REPLICATES)]
error = statistics.stdev(effects) / REPLICATES**0.5
print(f"45.00 for the steel kettle changes profit by {statistics.mean(effects):,.0f}, give or take {error:,.0f}.")
