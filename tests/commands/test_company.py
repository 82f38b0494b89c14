import csv
import json
import shlex
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import pytest

from simgen import commands
from simgen.cli import main
from simgen.core.errors import CheckFailed, InputError
from simgen.minicorp.managers import MANAGERS
from simgen.minicorp.market.market import Market
from simgen.minicorp.market.presets import changed, load_market
from simgen.studies.market.regularities import CHECKS

RETAIL = Path(__file__).parents[3] / "shared" / "data" / "retail"
SMALL = {"base": "marketplace", "warm_up_weeks": 4, "shoppers": {"count": 3000}, "search": {"queries": 40}}
MARKUP = "=<script>alert(1)</script>"


def true_elasticities(market, weeks):
    """By experiment: in each week, each price 10% up against 10% down, among the same shoppers."""
    units = np.zeros((len(market.spec.products), 2))
    for _ in range(weeks):
        view = market.view()
        for n, name in enumerate(view.products):
            for side, factor in enumerate((0.9, 1.1)):
                change = {"kind": "set_price", "product": name, "price_cents": round(factor * view.usual_price[n])}
                units[n, side] += market.branch().step([change]).rows("sales")[n]["units"]
        market.step(MANAGERS["rules"](view, 0))
    return dict(zip(view.products, np.log(units[:, 1] / units[:, 0]) / np.log(1.1 / 0.9), strict=True))


def test_a_run_writes_tables_that_add_up_to_its_summary(tmp_path, capsys):
    words = ["company", "run", "weeks=54", "worlds=2", f"market={json.dumps(SMALL)}", f"out={tmp_path / 'a'}", "--json"]
    assert main(words) == 0
    summary = json.loads(capsys.readouterr().out)
    sales = pq.read_table(tmp_path / "a" / summary["tables"]["sales"])
    assert (summary["weeks"], summary["worlds"], len(sales)) == (54, 2, 54 * 2 * 8)
    assert summary["revenue"] == pytest.approx(sales["revenue_cents"].to_numpy().sum() / 200, abs=0.01)
    assert "<polyline" in (tmp_path / "a" / "report.html").read_text()
    assert main(words) == 0 and json.loads(capsys.readouterr().out) == summary

    commands.company_run(weeks=54, market=tmp_path / "a", out=tmp_path / "b")
    assert pq.read_table(tmp_path / "b" / "tables" / "sales.parquet") == sales[: 54 * 8]
    with pytest.raises(InputError, match="other settings"):
        commands.company_run(weeks=3, market=SMALL, out=tmp_path / "a")


def test_fidelity_shows_a_broken_mechanism_as_failing(tmp_path):
    broken = SMALL | {"shoppers": {"count": 5000, "price_weight": 0.3}, "ads": {"slots": 0}}
    summary = commands.company_fidelity(worlds=2, market=broken, out=tmp_path)
    checks = {check["name"]: check for check in summary["checks"]}
    assert checks.keys() == {check.name for check in CHECKS} and summary["regularities"] == 16
    assert not checks["own_price_elasticity"]["holds"] and checks["own_price_elasticity"]["value"] > -1.2
    assert checks["ad_click_rate"]["value"] is None and not checks["ad_click_rate"]["holds"]
    assert checks["weeks_between_price_changes"]["holds"] and summary["regularities_held"] < 14
    assert "Own price elasticity fails" in (tmp_path / "report.html").read_text()


def test_the_audit_finds_a_pump_that_is_put_there(tmp_path):
    careless = SMALL | {"shoppers": {"count": 2000, "price_weight": 0, "willingness": 100}}
    with pytest.raises(CheckFailed, match="prices times 80") as failure:
        commands.company_audit(parts=["pumps"], weeks=3, worlds=1, market=careless, out=tmp_path)
    assert failure.value.summary["strategies"][0]["pump"] and "pump" in (tmp_path / "report.html").read_text()


def test_a_fit_to_a_runs_own_sales_recovers_the_true_elasticities(tmp_path):
    products = [
        {"name": name, "category": "tea", "price": 20, "cost": 7, "price_weight": weight}
        for name, weight in (("calm", 1.5), ("keen", 4))
    ]
    spec = changed(
        load_market(SMALL), {"categories": [{"name": "tea", "price": 20, "rivals": 4}], "products": products}
    )
    spec = changed(spec, {"shoppers": {"count": 30_000}, "hazards": [], "warm_up_weeks": 8})
    run = commands.company_run(weeks=80, market=spec, agents="experimenter", out=tmp_path / "run")
    fit = commands.company_fit(tmp_path / "run" / "tables" / "sales.parquet", out=tmp_path / "fit")
    truth = true_elasticities(Market(spec, run["results"][0]["seed"]), 50)
    again = true_elasticities(Market(tmp_path / "fit" / fit["market"]), 50)
    assert truth["keen"] < truth["calm"] - 1
    for row in fit["products"]:
        assert row["identified"] and row["elasticity"] == pytest.approx(truth[row["product"]], abs=0.45)
        assert again[row["product"]] == pytest.approx(row["elasticity"], abs=0.45)


def test_a_fit_names_a_price_that_never_moved_and_keeps_text_as_text(tmp_path):
    prices = [4, 5, 6, 5.5, 4.5] * 3
    rows = [(week, MARKUP, 30 + week % 3, 2) for week in range(15)] + [(3, MARKUP, -1, 2)]
    rows += [(week, "moved", round(5000 * price**-2), price) for week, price in enumerate(prices)]
    with (tmp_path / "sales.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("week", "product", "units", "price"), *rows])
    summary = commands.company_fit(tmp_path / "sales.csv", last_week=11, out=tmp_path / "fit")
    moved, still = summary["products"]
    assert moved["elasticity"] == pytest.approx(-2, abs=0.05) and summary["held_out"]["rmse"] < 0.3
    assert still["elasticity"] is None and "never moved" in summary["unidentified"][0]
    assert (tmp_path / "fit" / "set_aside.csv").read_text().splitlines()[1] == f"17,a return or cancellation,'{MARKUP}"
    commands.company_run(weeks=2, market=tmp_path / "fit", out=tmp_path / "run")
    for page in (tmp_path / name / "report.html" for name in ("fit", "run")):
        assert "<script>alert" not in page.read_text() and "&lt;script&gt;alert" in page.read_text()


def test_a_fit_says_what_a_price_cut_would_do_and_its_commands_simulate_the_same(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    code, prices = 'Tom\'s "no": 1, é', [10, 8, 12, 10, 9, 11, 10] * 8
    rows = [(week, code, "Green tea", round(500_000 * price**-3), price, 4) for week, price in enumerate(prices)]
    with open("sales.csv", "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("week", "sku", "description", "units", "price", "cost"), *rows])
    assert main(["company", "fit", "sales.csv", "out=my shop"]) == 0
    shown, (row,) = capsys.readouterr().out, json.loads(Path("my shop/summary.json").read_text())["products"]
    # 500 units at 10 become 686 at 9, and both earn the same if a unit costs 6.31.
    assert row["title"] == "Green tea" and "Green tea" in shown and "+37%" in shown
    assert [row["price_cut"][key][0] for key in ("units", "revenue", "pays_below_cost")] == pytest.approx(
        [0.372, 0.235, 6.31], rel=0.01
    )

    run, fork = (shlex.split(line)[1:] for line in shown.splitlines() if line.startswith("  simgen "))
    assert main([*run, "workers=1"]) == main([*fork, "replicates=2", "workers=1", "out=cut"]) == 0
    assert set(pq.read_table("my shop-run/tables/sales.parquet")["price_cents"].to_pylist()) == {1000}
    revenue = json.loads(Path("cut/summary.json").read_text())["arms"][0]["metrics"]["revenue"]["effect"]
    assert revenue == pytest.approx(14 * (686 * 9 - 5000), rel=0.3)
    assert f"and on revenue +{revenue:,.0f}" in capsys.readouterr().out


@pytest.mark.slow
def test_a_fit_to_the_marketplace_recovers_every_products_elasticity(tmp_path):
    run = commands.company_run(weeks=156, seed=5, agents="experimenter", out=tmp_path / "run")
    fit = commands.company_fit(tmp_path / "run" / "tables" / "sales.parquet", out=tmp_path / "fit")["products"]
    truth = true_elasticities(Market("marketplace", run["results"][0]["seed"]), 104)
    errors = np.array([row["elasticity"] - truth[row["product"]] for row in fit])
    covered = sum(row["low"] <= truth[row["product"]] <= row["high"] for row in fit)
    print(f"Error: mean {errors.mean():.2f}, mean absolute {abs(errors).mean():.2f}. {covered} intervals of 8 cover.")
    print(f"True elasticities: {min(truth.values()):.2f} to {max(truth.values()):.2f}.")
    assert abs(errors).mean() < 0.3 and covered >= 6


@pytest.mark.slow
@pytest.mark.skipif(not RETAIL.exists(), reason="the retail data is not there")
def test_a_fit_holds_on_real_sales(tmp_path):
    juice = commands.company_fit(RETAIL / "orange_juice.csv.gz", last_week=110, out=tmp_path / "juice")
    assert juice["held_out"]["rmse"] < 0.6
    shop = commands.company_fit(RETAIL / "online_retail.csv.gz", out=tmp_path / "shop")["match"]
    assert shop["market"]["top_fifth_share"] == pytest.approx(shop["data"]["top_fifth_share"], abs=0.02)
    assert shop["weekly_correlation"] > 0.95
