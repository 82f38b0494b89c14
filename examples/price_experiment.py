"""What would a dearer kettle have earned? Branch a market, and let both sides of each pair meet the same shoppers."""

import statistics

from simgen.minicorp.managers import routine
from simgen.minicorp.market.actions import SetPrice
from simgen.minicorp.market.market import Market

WEEKS, REPLICATES = 6, 4
market = Market("marketplace", seed=0)


def profit(branch, *changes):
    for _ in range(WEEKS):
        view = branch.view()
        branch.step([*routine(view).actions(view), *changes])
    return branch.profit(closed=True) / 100


dearer = SetPrice(product="steel-kettle", price_cents=4500)
effects = [profit(market.branch(n), dearer) - profit(market.branch(n)) for n in range(REPLICATES)]
error = statistics.stdev(effects) / REPLICATES**0.5
print(f"45.00 for the steel kettle changes profit by {statistics.mean(effects):,.0f}, give or take {error:,.0f}.")
