"""Individual shoppers: who they are, and each one's search, clicks and choice.

A shopper's attention is shared among the page's offers and other shops, by position, relevance, what shows of the offer
and their own memory. They choose among what they clicked, or leave, by Gumbel-max, and pay the price that they weighed.
"""

from typing import NamedTuple

import numpy as np

from simgen.core.seeding import rng
from simgen.minicorp.market.auction import sell_slots
from simgen.minicorp.market.draws import (
    BASKET,
    CATEGORY,
    CHOOSES,
    CLICKS,
    CLICKS_AD,
    FORGETS,
    LEAVES,
    NOTICES,
    QUERY,
    SEARCHES,
    STRAYS,
    exponential,
    subkey,
    uniform,
)
from simgen.minicorp.market.experience import live_with
from simgen.minicorp.market.queries import pick
from simgen.minicorp.market.spec import MarketSpec
from simgen.minicorp.market.state import NOBODY, SHOPPER
from simgen.physics.jit import compile_entry, inlined_kernel

_WILLINGNESS_TAIL = 0.5  # mean of what a person would pay beyond `Shoppers.willingness`, in usual prices


def draw_shoppers(spec: MarketSpec, seed: int, categories: np.ndarray, category_of: np.ndarray) -> np.ndarray:
    """The population. `category_of` is by listing."""
    people, random = spec.shoppers, rng(seed, "shoppers")
    shoppers, count = np.zeros(people.count, SHOPPER), people.count
    shares = np.array([segment.share for segment in people.segments])
    shoppers["segment"] = random.choice(len(shares), count, p=shares / shares.sum())
    shoppers["activity"] = random.beta(
        people.evenness * people.activity, people.evenness * (1 - people.activity), count
    )
    shoppers["willingness"] = people.willingness + random.exponential(_WILLINGNESS_TAIL, count)
    shoppers["keenness"] = random.lognormal(-(people.keenness**2) / 2, people.keenness, count)
    shoppers["home"] = home = np.searchsorted(categories["up_to"], random.random(count))
    sizes = np.bincount(category_of)
    within = (random.random(count) * sizes[home]).astype(int)
    shoppers["favourite"] = np.argsort(category_of, kind="stable")[(np.cumsum(sizes) - sizes)[home] + within]
    shoppers["habit"] = shoppers["noticed"] = NOBODY
    shoppers["away_until"] = -spec.warm_up_weeks
    return shoppers


class Shop(NamedTuple):
    """One week's shop, as the kernel sees it.

    Attributes:
        demand: The factor on searches, by category.
        pull, worth: By segment and listing, the factor on attention and the odds of buying after a click.
        attention, ad_attention: By position.
        slots, weights: Room for one search's advertisements, and for the attention to each offer on its page.
        people, ads, after_sale: Those sections of the spec.
    """

    categories: np.ndarray
    queries: np.ndarray
    listings: np.ndarray
    pages: np.ndarray
    bidders: np.ndarray
    demand: np.ndarray
    pull: np.ndarray
    worth: np.ndarray
    deal_depth: np.ndarray
    attention: np.ndarray
    ad_attention: np.ndarray
    tally: np.ndarray
    positions: np.ndarray
    slots: np.ndarray
    weights: np.ndarray
    people: np.ndarray
    ads: np.ndarray
    after_sale: np.ndarray


@compile_entry
def run_searches(shop: Shop, shoppers: np.ndarray, week: int, key: np.uint64, first: int) -> int:
    """Let everyone who feels like it search once, from the shopper `first` round. Returns how many did."""
    searches, busiest = 0, 0.0
    for demand in shop.demand:
        busiest = max(busiest, demand)
    for turn in range(first, first + len(shoppers)):
        n = turn if turn < len(shoppers) else turn - len(shoppers)
        shopper, own_key = shoppers[n], subkey(key, n)
        urge = uniform(own_key, SEARCHES, 0)
        if urge >= shopper["activity"] * busiest or shopper["away_until"] > week:
            continue
        index = shopper["home"]
        if uniform(own_key, STRAYS, 0) >= shop.people[0]["home_share"]:
            index = pick(shop.categories, 0, len(shop.categories), uniform(own_key, CATEGORY, 0))
        if urge < shopper["activity"] * shop.demand[index]:
            category = shop.categories[index]
            query = pick(shop.queries, category["first_query"], category["end_query"], uniform(own_key, QUERY, 0))
            _search(shop, shopper, query, category["reserve"], week, own_key)
            searches += 1
    return searches


@inlined_kernel
def _search(shop: Shop, shopper: np.void, query: int, reserve: int, week: int, key: np.uint64) -> None:
    people, page, segment = shop.people[0], shop.pages[query], shopper["segment"]
    ads = sell_slots(
        shop.slots, shop.bidders[query], shop.listings, shop.tally, reserve, shop.ads[0]["participation"], key
    )
    if shopper["noticed_until"] < week:
        shopper["noticed"] = NOBODY

    total, shown = people["elsewhere"], 0
    for place in page:
        index = place["listing"]
        if index == NOBODY:
            break
        weight = 0.0
        if shop.listings[index]["stock"] > 0:  # What sells out during the week drops off the page.
            familiar = 1.0 + people["favourite_pull"] * (index == shopper["favourite"])
            familiar += people["habit_pull"] * (index == shopper["habit"])
            familiar += people["notice_pull"] * (index == shopper["noticed"])
            weight = shop.attention[shown] * place["relevance"] * shop.pull[segment, index] * familiar
            shop.tally[index]["impressions"] += 1
            shop.tally[index]["exposure"] += shop.attention[shown]
        shop.weights[ads + shown] = weight
        total += weight
        shown += 1
    for n in range(ads):
        slot = shop.slots[n]
        shop.weights[n] = shop.ad_attention[n] * slot["relevance"] * shop.pull[segment, slot["listing"]]
        total += shop.weights[n]

    best, chosen, chosen_at, per_click = 0.0, NOBODY, 0, total / people["clicks"]
    for n in range(ads + shown):
        if n < ads:
            index = shop.slots[n]["listing"]
            _see_advertisement(shop, shopper, index, week, key)
            if uniform(key, CLICKS_AD, index) * per_click >= shop.weights[n]:
                continue
            shop.tally[index]["ad_clicks"] += 1
            shop.tally[index]["ad_spend"] += shop.slots[n]["price"]
        else:
            index = page[n - ads]["listing"]
            if uniform(key, CLICKS, index) * per_click >= shop.weights[n]:
                continue
            shop.tally[index]["clicks"] += 1
            shop.positions[n - ads]["clicks"] += 1
        listing = shop.listings[index]
        if listing["stock"] > 0 and listing["price"] <= shopper["willingness"] * listing["usual_price"]:
            value = shop.worth[segment, index] / exponential(key, CHOOSES, index)
            if value > best:
                best, chosen, chosen_at = value, index, n
    best *= shopper["keenness"] * shop.queries[query]["intent"]
    if chosen != NOBODY and best * exponential(key, LEAVES, 0) > 1:
        units = _buy(shop, shopper, chosen, week, key)
        if chosen_at < ads:
            shop.tally[chosen]["ad_orders"] += 1
            shop.tally[chosen]["ad_units"] += units
        else:
            shop.positions[chosen_at - ads]["orders"] += 1


@inlined_kernel
def _see_advertisement(shop: Shop, shopper: np.void, index: int, week: int, key: np.uint64) -> None:
    shop.tally[index]["ad_impressions"] += 1
    if uniform(key, NOTICES, index) < shop.people[0]["notice_chance"]:
        shopper["noticed"] = index
        shopper["noticed_until"] = week + int(shop.people[0]["notice_weeks"] * exponential(key, FORGETS, index) + 1)


@inlined_kernel
def _buy(shop: Shop, shopper: np.void, index: int, week: int, key: np.uint64) -> int:
    people, listing, tally = shop.people[0], shop.listings[index], shop.tally[index]
    draw = uniform(key, BASKET, index)
    need = int(listing["basket"] + draw)
    units = min(int(listing["basket"] * (1 + people["stockpiling"] * shop.deal_depth[index]) + draw), listing["stock"])
    if units > need:
        shopper["away_until"] = week + 1 + int(people["basket_weeks"] * (units - need) / listing["basket"] + 0.5)
    listing["stock"] -= units
    tally["orders"] += 1
    tally["repeat_orders"] += shopper["habit"] == index
    tally["units"] += units
    shopper["orders"] += 1
    live_with(shopper, index, listing, tally, units, shop.after_sale[0], key)
    return units
