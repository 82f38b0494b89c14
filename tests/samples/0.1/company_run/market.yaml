format: simgen.market/1
name: grocer
kind: grocer
warm_up_weeks: 4
categories:
  - name: juice
    price: 2.9
    size: 1.4
    rivals: 8
    attributes:
      fruit: [orange, apple, mixed]
      size: [small, family]
    keywords: [fresh, organic, smooth]
    swing: 0.08
    peak_week: 2
  - name: coffee
    price: 7.5
    rivals: 8
    attributes:
      form: [ground, beans, instant]
      roast: [light, dark]
    keywords: [organic, espresso, breakfast]
    swing: 0.1
    peak_week: 50
  - name: cereal
    price: 3.8
    size: 0.6
    rivals: 8
    attributes:
      grain: [oat, corn, wheat]
      size: [small, family]
    keywords: [crunchy, organic, kids]
    complement: juice
products:
  - name: orange-juice
    category: juice
    price: 2.99
    cost: 1.65
    title: Fresh juice
    specifications:
      fruit: orange
      size: family
    components: [carton]
  - name: apple-juice
    category: juice
    price: 2.49
    cost: 1.35
    title: Organic juice
    specifications:
      fruit: apple
      size: small
    components: [carton]
  - name: ground-coffee
    category: coffee
    price: 6.99
    cost: 3.8
    title: Breakfast coffee
    specifications:
      form: ground
      roast: dark
    components: [beans]
  - name: coffee-beans
    category: coffee
    price: 8.99
    cost: 4.9
    title: Espresso coffee
    specifications:
      form: beans
      roast: light
    components: [beans]
  - name: oat-cereal
    category: cereal
    price: 3.99
    cost: 2.15
    title: Crunchy cereal
    specifications:
      grain: oat
      size: family
    components: [carton]
  - name: corn-flakes
    category: cereal
    price: 2.99
    cost: 1.6
    title: Cereal for kids
    specifications:
      grain: corn
      size: small
    components: [carton]
suppliers:
  - name: standard
    lead_weeks: 2
    delay_chance: 0.08
    minimum_weeks: 1.0
    defect_rate: 0.005
    deposit: 0.0
  - name: budget
    cost: 0.95
    lead_weeks: 5
    delay_chance: 0.25
    minimum_weeks: 4.0
    defect_rate: 0.04
  - name: local
    cost: 1.12
    lead_weeks: 1
    minimum_weeks: 0.3
    defect_rate: 0.003
    deposit: 0.0
    imported: false
shoppers:
  count: 300
  activity: 0.6
  evenness: 3.0
  home_share: 0.85
  clicks: 3.5
  elsewhere: 2.9
  buying_odds: 0.6
  click_share: 0.7
  price_weight: 3.0
  deal_weight: 0.1
  volume_weight: 0.05
  favourite_pull: 12.0
  habit_pull: 0.3
  notice_chance: 0.03
  notice_pull: 9.0
  notice_weeks: 20.0
  stockpiling: 1.2
  basket_weeks: 5.0
  taste_drift: 0.05
search:
  queries: 120
  page: 12
  sales_weight: 0.05
  click_weight: 0.0
  conversion_weight: 0.0
  offer_weight: 0.0
ads:
  attention: 0.025
  reserve: 0.03
  usual_bid: 0.07
after_sale:
  review_chance: 0.005
  return_chance: 0.01
  false_claim_chance: 0.0005
rivals:
  cost_share: 0.55
  ad_share: 0.22
terms:
  stock_weeks: 8.0
  overhead: 0.2
  commission: 0.05
  fulfilment: 0.04
  storage: 0.002
  aged_weeks: 16.0
  payout_weeks: 4
hazards:
  - {kind: demand, per_year: 1.0, size: 0.15, weeks: 4}
  - {kind: demand, per_year: 1.0, size: -0.15, weeks: 4}
  - {kind: tariff, per_year: 0.3, size: 0.1, weeks: 30}
  - {kind: freight, per_year: 0.4, size: 0.06, weeks: 12}
  - {kind: shortage, per_year: 0.4, size: 0.6, weeks: 4}
