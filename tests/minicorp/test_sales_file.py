"""The same sales, however they were saved, are read as the same panel."""

import csv
import datetime
import gzip
import io

import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from simgen.core import table_file
from simgen.core.errors import InputError
from simgen.minicorp.sales_file.lines import read_lines
from simgen.minicorp.sales_file.panel import weekly

HEADER = ["Date", "Product", "Units", "Price"]
ROWS = [
    [datetime.date(2024, 1, 1) + datetime.timedelta(weeks=week), name, 1200 + 37 * week, price + week / 4]
    for week in range(6)
    for name, price in (("Café crème", 2.5), ("Thé, vert", 1234.5))
]


def text(rows=ROWS, header=HEADER, delimiter=",", date="%Y-%m-%d", money="{:.2f}".format, above=""):
    out = io.StringIO()
    cells = [[day.strftime(date), name, units, money(price)] for day, name, units, price in rows]
    csv.writer(out, delimiter=delimiter).writerows([header, *cells])
    return above + out.getvalue()


def continental(price):
    return f"{price:,.2f} €".translate(str.maketrans(",.", ".,"))


def workbook():
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes on the export"])
    sheet = book.create_sheet("Sales")
    for row in (["Weekly sales"], [], HEADER, *ROWS):
        sheet.append(row)
    book.save(data)
    return data.getvalue()


def parquet():
    data = io.BytesIO()
    pq.write_table(pa.table(dict(zip(HEADER, map(list, zip(*ROWS, strict=True)), strict=True))), data)
    return data.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(content, columns=None, dates="auto", decimal="auto"):
        path = tmp_path / "sales"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        lines = read_lines(table_file.read_bytes(path), path, columns or {}, dates, decimal)
        return weekly(lines), lines

    return read


SAVED = {
    "clean": text(),
    "tabs": text(delimiter="\t"),
    "semicolons and decimal commas": text(delimiter=";", money=continental, date="%d.%m.%Y"),
    "dollars": text(money="${:,.2f}".format, date="%m/%d/%Y 3:04 PM"),
    "month names": text(date="%a %d %b %Y"),
    "short years": text(date="%d/%m/%y"),
    "ISO weeks": text(date="%G-W%V"),
    "time zones": text(date="%Y-%m-%dT23:59:00-08:00"),
    "BOM": text().encode("utf-8-sig"),
    "UTF-16": text(delimiter="\t").encode("utf-16"),
    "Windows": text(delimiter=";", money=continental).encode("cp1252"),
    "title and empty rows": text(above="Sales by product, by week\r\n\r\n").replace("\r\n2024", "\r\n,,,\r\n\r\n2024"),
    "reversed": text(ROWS[::-1], header=[" ORDER DATE", "sku", "Qty", "Unit price (EUR)"]),
    "total row": text() + "Total,,15510,\r\n",
    "a stray NUL": text().replace("Café", "Ca\0fé", 1),
    "gzip": gzip.compress(text().encode()),
    "xlsx": workbook(),
    "Parquet": parquet(),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_file_is_read_the_same_however_it_was_saved(read, name):
    panel, _ = read(SAVED[name])
    assert panel.products == ["Café crème", "Thé, vert"] and panel.label(0) == "2024-01-01"
    assert panel.units[:, 0].T.ravel().tolist() == [row[2] for row in ROWS]
    assert panel.price[:, 0].T.ravel().tolist() == [row[3] for row in ROWS]


def test_a_windows_encoding_of_another_script_is_detected(read):
    names = ["Апельсиновый сок с мякотью", "Чёрный чай в пакетиках"]  # noqa: RUF001
    rows = [[day, names[n % 2], units, price] for n, (day, _, units, price) in enumerate(ROWS)]
    assert read(text(rows).encode("cp1251"))[0].products == names


def test_an_ambiguous_date_gets_a_message_and_a_key_settles_it(read):
    days = ("01/02", "08/02", "01/03", "08/03")
    content = "date,product,units,price\n" + "".join(f"{day}/2024,a,1,2\n" for day in days)
    with pytest.raises(
        InputError, match="'01/02/2024' is ambiguous.*2 January 2024 or 1 February 2024.*dates=day_first"
    ):
        read(content)
    assert read(content, dates="day_first")[0].label(0) == "2024-02-01"


def test_an_ambiguous_number_gets_a_message_and_a_key_settles_it(read):
    content = "week;product;units;price\n" + "".join(f"{week};a;1.234;2\n" for week in range(5))
    with pytest.raises(InputError, match="Line 2, 'units': '1.234' may mean 1.234 or 1234"):
        read(content)
    assert read(content, decimal="comma")[0].units[0, 0, 0] == 1234


def test_unknown_columns_are_asked_for_and_then_used(read):
    content = text(header=["Tag", "Ware", "Units", "Price"])
    with pytest.raises(InputError, match="columns='{date: NAME, product: NAME}'.*'Ware'"):
        read(content)
    assert len(read(content, {"date": "Tag", "product": "ware"})[0].products) == 2


def test_a_shopify_orders_later_lines_take_its_date_and_its_cancellation(read):
    rows = ["Name,Created at,Cancelled at,Total,Lineitem quantity,Lineitem name,Lineitem price,Lineitem sku"]
    for week in range(5):
        day = f"2024-03-{1 + 7 * week:02d} 10:00:00 -0500"
        rows += [f"#{week},{day},,99,2,Mug,7.50,MUG", f"#{week},,,,3,Plain tea,4.00,"]
    panel, lines = read("\n".join([*rows, "#9,2024-03-01,2024-03-02,9,50,Mug,7.50,MUG", "#9,,,,50,Plain tea,4.00,"]))
    assert panel.products == ["MUG", "Plain tea"] and panel.units[:, 0].tolist() == [[2] * 5, [3] * 5]
    assert panel.price[:, 0, 0].tolist() == [7.5, 4] and lines.tally() == {"a cancelled order": 2}


def test_an_amazon_price_is_the_lines_total(read):
    rows = [f"{n}\t2024-03-{1 + 7 * n:02d}T10:00:00+00:00\tA\t{n + 1}\t{9.99 * (n + 1):.2f}" for n in range(5)]
    panel, _ = read("\n".join(["amazon-order-id\tpurchase-date\tsku\tquantity\titem-price", *rows]))
    assert panel.price.ravel().tolist() == [9.99] * 5


def test_each_row_that_is_no_sale_is_set_aside_with_its_line_and_reason(read):
    sales = [f"{week},A,Shipping box,5,{week},2.5,7" for week in range(1, 6)]
    odd = [
        "6,A,Box,900,2,2.5,8",
        "C7,A,Box,-900,3,2.5,8",
        "8,POST,POSTAGE,1,3,18,7",
        "9,A,Box,4,3,0,",
        "10,A,Box,x,3,1,",
    ]
    panel, lines = read("\n".join(["InvoiceNo,StockCode,Description,Quantity,Week,UnitPrice,CustomerID", *sales, *odd]))
    assert panel.units.ravel().tolist() == [5] * 5
    assert dict(zip(lines.numbers[~lines.kept].tolist(), lines.reasons[~lines.kept], strict=True)) == {
        7: "a sale that was later cancelled",
        8: "a return or cancellation",
        9: "not a product, such as postage",
        10: "a price of zero or less",
        11: "no readable quantity",
    }


def test_a_week_that_a_table_lacks_is_unknown_and_one_that_orders_lack_sold_nothing(read):
    rows = [f"{week},a,1,2" for week in (1, 2, 4, 5)]
    assert np.isnan(read("\n".join(["week,product,units,price", *rows]))[0].units[0, 0, 2])
    assert (
        read("\n".join(["week,product,units,price,order", *(f"{row},{row[0]}" for row in rows)]))[0].units[0, 0, 2] == 0
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (",".join(HEADER), "a header and no rows"),
        (text(ROWS[:4]), "from 4 to 1040 weeks"),
        (text(money=lambda price: "free"), "12 rows: no readable price"),
        (gzip.compress(text().encode())[:-20], "damaged gzip"),
        (parquet()[:-20], "damaged Parquet"),
        (workbook()[:-200], "not a readable xlsx"),
        (text(date="%d/%m/%Y") + "01/31/2024,a,1,1\n", "more than one order"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_refused_by_its_cause(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_a_file_that_unpacks_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(table_file, "MAX_BYTES", 2**20)
    with pytest.raises(InputError, match="more than 1 MiB"):
        read(gzip.compress(b"0" * 2**21))
