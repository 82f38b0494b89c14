"""Which column holds what, from the names that shops, spreadsheets and our own runs usually give them."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from simgen.core.errors import InputError, quoted, unknown
from simgen.core.table_file import Row

ROLES = {
    "date": "date week orderdate invoicedate createdat purchasedate saledate salesdate transactiondate weekstart "
    "weekstarting weekending weekend weekof weeknumber weekno wk day datetime timestamp occurredat period datum woche "
    "semaine fecha semana",
    "product": "product sku lineitemsku stockcode productid productcode itemid itemcode variantsku sellersku item asin "
    "upc ean article artikel produkt produit producto brand",
    "title": "lineitemname productname producttitle itemname description itemdescription title name",
    "units": "units quantity qty lineitemquantity unitssold quantitysold qtysold quantitypurchased quantityordered "
    "unitsordered netquantity netitemssold salesunits unitsales volume sold menge anzahl quantite cantidad",
    "price": "price unitprice lineitemprice priceeach priceperunit sellingprice saleprice salesprice averageprice "
    "avgprice itemprice pricecents preis prix precio",
    "revenue": "revenue linetotal netsales sales grosssales totalsales salesamount orderedproductsales amount total "
    "turnover revenuecents umsatz",
    "store": "store storeid storenumber outlet shop branch world filiale magasin tienda",
    "category": "category productcategory producttype",
    "deal": "deal promo promotion promoted onpromotion onpromo onsale",
    "feature": "feature featured feat display",
    "in_stock": "instock available",
    "cost": "unitcost costperitem costperunit costprice cost",
    "margin": "marginpercent marginpct",
    "order": "invoiceno invoice invoicenumber orderid amazonorderid ordernumber orderno order transactionid",
    "customer": "customerid customer email buyeremail",
    "status": "orderstatus financialstatus status",
    "cancelled": "cancelledat canceledat",
    "currency": "currency",
}
"""Each role's usual names, the likeliest first. `price` is a unit's, `revenue` the row's, and `margin` in percent."""

_NAMES = {role: names.split() for role, names in ROLES.items()}
_ROLE_OF = {name: role for role, names in _NAMES.items() for name in names}
_SYNONYMS = {"week": "date", "quantity": "units"}


def plain(name: Any) -> str:
    """Without case, accents, spaces, punctuation, or a unit in brackets."""
    text = re.sub(r"[(\[].*?[)\]]|[ _](usd|eur|gbp)$", "", str(name if name is not None else "")[:200].casefold())
    return "".join(letter for letter in unicodedata.normalize("NFKD", text) if letter.isalnum())


def likeness(row: Row, given: Mapping[str, str]) -> int:
    """How much a row looks like the header."""
    names = {plain(cell) for cell in row}
    return len({_ROLE_OF[name] for name in names & _ROLE_OF.keys()}) + 2 * len(names & set(map(plain, given.values())))


def assign(header: Row, given: Mapping[str, str]) -> dict[str, int]:
    """Each role's column. `given` names columns by role, and an empty name leaves a role out."""
    names, shown = [plain(cell) for cell in header], [str(cell).strip() for cell in header if cell not in (None, "")]
    chosen: dict[str, int] = {}
    given = {_SYNONYMS.get(role, role): name for role, name in given.items()}
    for role, name in given.items():
        if role not in ROLES:
            raise unknown("role in columns", role, ROLES)
        exact = [n for n, cell in enumerate(header) if str(cell).strip() == name]
        if name and not (exact or plain(name) in names):
            raise unknown("column", name, shown)
        if name:
            chosen[role] = exact[0] if exact else names.index(plain(name))

    usual = dict(_NAMES)
    if "lineitemquantity" in names:  # Shopify's Name is the order's, and its Total the whole order's.
        usual |= {"order": ["name"], "title": ["lineitemname"], "revenue": []}
    if "itemprice" in names and {"amazonorderid", "purchasedate"} & set(names):  # Amazon's is the line's total.
        usual |= {"price": [], "revenue": ["itemprice"]}
    if "revenue" in chosen:
        usual["price"] = []
    for role, candidates in usual.items():
        free = [names.index(name) for name in candidates if name in names and names.index(name) not in chosen.values()]
        if role not in given and free:
            if names.count(names[free[0]]) > 1:
                raise InputError(f"Two columns are called {quoted(header[free[0]])}. Rename or remove one.")
            chosen[role] = free[0]
    if "price" in chosen:
        chosen.pop("revenue", None)

    needs = (("date",), ("product", "title"), ("units",), ("price", "revenue"))
    if missing := [roles[0] for roles in needs if not chosen.keys() & roles]:
        example = ", ".join(f"{role}: NAME" for role in missing)
        raise InputError(
            f"No column was recognised as the {' or the '.join(missing)}. Name it with columns='{{{example}}}'. "
            f"The header seems to be: {', '.join(map(quoted, shown[:40]))}."
        )
    return chosen
