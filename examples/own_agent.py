"""Take one role of the firm with your own class, and compare it with the default among the same shoppers."""

from simgen.minicorp import Firm


class Clerk:
    """Support that refunds every claim, and tells quality which product comes back broken most."""

    def act(self, desk):
        claims = desk.reports["claims"]
        for claim in claims["rows"] if desk.round == 0 else ():
            action = {"kind": "resolve_claim", "claim": claim["claim"], "refund": True}
            desk.decide(action, "The customer is always right.", cites=[claims["id"]])
        if desk.round == 0 and desk.week % 4 == 3:
            worst = desk.query("SELECT product, sum(broken) AS n FROM returns GROUP BY ALL ORDER BY n DESC, 1 LIMIT 1")
            for product, count in worst["rows"]:
                desk.email("quality", "Broken returns", f"{product} leads, with {count}.", cites=[worst["id"]])


default = Firm("marketplace", seed=0)
mine = default.branch()
mine.assign({"support": Clerk})
for _ in range(8):
    default.step()
    week = mine.step()

for message in week.rows("messages"):
    print(f"{message['role']} to {', '.join(message['to'])}: {message['body']}")
print(f"Against the default firm: {(mine.profit(closed=True) - default.profit(closed=True)) / 100:+,.0f}")
