"""Sponsored slots, sold for each search by generalised second-price auction, and paid for by the click.

Bids rank by bid times relevance. A winner pays the least that would have kept its place. A campaign bids only while its
budget can pay for another click. Nothing stops it advertising what is sold out.
"""

import math

import numpy as np

from simgen.minicorp.market.draws import ENTERS_AUCTION, uniform
from simgen.minicorp.market.ranking import clear, insert
from simgen.minicorp.market.relevance import relevance
from simgen.minicorp.market.state import NOBODY
from simgen.physics.jit import compile_entry, kernel

BIDDERS = 16  # The best bids that are kept for a query: enough to fill the slots as budgets run out.
SLOT = np.dtype([("listing", "i8"), ("relevance", "f8"), ("price", "i8")])


@compile_entry
def gather_bids(
    bidders: np.ndarray,
    queries: np.ndarray,
    categories: np.ndarray,
    members: np.ndarray,
    listings: np.ndarray,
    search: np.ndarray,
    ads: np.ndarray,
) -> None:
    """Fill each query's list of campaigns that target it."""
    for n in range(len(queries)):
        query = queries[n]
        category = categories[query["category"]]
        clear(bidders[n])
        for index in members[category["first_member"] : category["end_member"]]:
            listing = listings[index]
            if listing["category"] != query["category"]:
                break
            if listing["listed"] and category["reserve"] <= listing["bid"] <= listing["budget"]:
                match, keywords = relevance(query, listing, search[0]), listing["keywords"]
                if (keywords & query["words"]) != 0 if keywords else match >= ads[0]["automatic_relevance"]:
                    insert(bidders[n], index, listing["bid"] * match, match)


@kernel
def sell_slots(
    slots: np.ndarray,
    bidders: np.ndarray,
    listings: np.ndarray,
    tally: np.ndarray,
    reserve: int,
    participation: float,
    key: np.uint64,
) -> int:
    """Run one auction. Fill `slots` from the top, and return how many were sold."""
    sold = 0
    for bidder in bidders:
        index = bidder["listing"]
        if index == NOBODY:
            break
        if tally[index]["ad_spend"] + listings[index]["bid"] > listings[index]["budget"]:
            continue
        if uniform(key, ENTERS_AUCTION, index) >= participation:
            continue
        if sold:
            above = slots[sold - 1]
            enough = math.ceil(bidder["score"] / above["relevance"] - 1e-9)
            above["price"] = max(reserve, min(enough, listings[above["listing"]]["bid"]))
        if sold == len(slots):
            break
        slots[sold]["listing"], slots[sold]["relevance"], slots[sold]["price"] = index, bidder["relevance"], reserve
        sold += 1
    return sold
