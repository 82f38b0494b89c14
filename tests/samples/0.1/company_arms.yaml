# simgen company run out=runs/firm
# simgen fork runs/firm at=10 arms=examples/arms/company.yaml
format: simgen.arms/1
metric: profit
horizon: 13
arms:
  nothing: []
  lamp on sale:
    - {kind: promote, product: desk-lamp, discount: 0.2, weeks: 4}
  no orders for a month:
    - {kind: veto, action: place_order, weeks: 4}
  prices 10% higher:
    - {kind: replace, action: set_price, times: {price_cents: 1.1}}
  supply chain unheard:
    - {kind: withhold, role: supply_chain}
  nobody in advertising:
    - {kind: agent, role: advertising, agent: idle}
  slump:
    - {kind: shock, of: demand, size: -0.4, weeks: 6}
