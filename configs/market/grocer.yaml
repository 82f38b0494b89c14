# A maker of staples on a grocer's shelves. People come often, keep to their brands, stock up on a deal and return
# almost nothing. Shelf position hardly follows sales, and reviews count for little.
format: simgen.market/1
name: grocer
kind: grocer
categories:
  - name: juice
    price: 2.9
    size: 1.4
    rivals: 8
    attributes: {fruit: [orange, apple, mixed], size: [small, family]}
    keywords: [fresh, organic, smooth]
    swing: 0.08
    peak_week: 2
  - name: coffee
    price: 7.5
    rivals: 8
    attributes: {form: [ground, beans, instant], roast: [light, dark]}
    keywords: [organic, espresso, breakfast]
    swing: 0.1
    peak_week: 50
  - name: cereal
    price: 3.8
    size: 0.6
    rivals: 8
    attributes: {grain: [oat, corn, wheat], size: [small, family]}
    keywords: [crunchy, organic, kids]
    complement: juice
products:
  - {name: orange-juice, title: Fresh juice, category: juice, price: 2.99, cost: 1.65,
     specifications: {fruit: orange, size: family}, components: [carton]}
  - {name: apple-juice, title: Organic juice, category: juice, price: 2.49, cost: 1.35,
     specifications: {fruit: apple, size: small}, components: [carton]}
  - {name: ground-coffee, title: Breakfast coffee, category: coffee, price: 6.99, cost: 3.8,
     specifications: {form: ground, roast: dark}, components: [beans]}
  - {name: coffee-beans, title: Espresso coffee, category: coffee, price: 8.99, cost: 4.9,
     specifications: {form: beans, roast: light}, components: [beans]}
  - {name: oat-cereal, title: Crunchy cereal, category: cereal, price: 3.99, cost: 2.15,
     specifications: {grain: oat, size: family}, components: [carton]}
  - {name: corn-flakes, title: Cereal for kids, category: cereal, price: 2.99, cost: 1.6,
     specifications: {grain: corn, size: small}, components: [carton]}
suppliers:
  - {name: standard, lead_weeks: 2, delay_chance: 0.08, minimum_weeks: 1, defect_rate: 0.005, deposit: 0}
  - {name: budget, cost: 0.95, lead_weeks: 5, delay_chance: 0.25, minimum_weeks: 4, defect_rate: 0.04}
  - {name: local, cost: 1.12, lead_weeks: 1, minimum_weeks: 0.3, defect_rate: 0.003, deposit: 0, imported: false}
shoppers:
  count: 30000
  activity: 0.6
  evenness: 3
  home_share: 0.85
  clicks: 3.5
  elsewhere: 2.9
  notice_chance: 0.03
  notice_weeks: 20
  notice_pull: 9
  buying_odds: 0.6
  click_share: 0.7
  price_weight: 3.0
  deal_weight: 0.1
  favourite_pull: 12
  habit_pull: 0.3
  stockpiling: 1.2
  basket_weeks: 5
  volume_weight: 0.05
  taste_drift: 0.05
search: {queries: 120, page: 12, sales_weight: 0.05, click_weight: 0, conversion_weight: 0, offer_weight: 0}
ads: {attention: 0.025, usual_bid: 0.07, reserve: 0.03}
after_sale: {review_chance: 0.005, return_chance: 0.01, false_claim_chance: 0.0005}
rivals: {cost_share: 0.55, ad_share: 0.22}
terms: {commission: 0.05, fulfilment: 0.04, stock_weeks: 8, storage: 0.002, aged_weeks: 16, payout_weeks: 4, overhead: 0.2}
hazards:
  - {kind: demand, per_year: 1, size: 0.15, weeks: 4}
  - {kind: demand, per_year: 1, size: -0.15, weeks: 4}
  - {kind: tariff, per_year: 0.3, size: 0.1, weeks: 30}
  - {kind: freight, per_year: 0.4, size: 0.06, weeks: 12}
  - {kind: shortage, per_year: 0.4, size: 0.6, weeks: 4}
