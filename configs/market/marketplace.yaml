# A seller of home goods among 40 rivals on an online marketplace. docs/market.md explains the keys.
format: simgen.market/1
name: marketplace
categories:
  - name: kettle
    price: 39
    size: 1.6
    rivals: 10
    attributes: {material: [steel, glass, plastic], size: [small, medium, large], color: [black, white, red]}
    keywords: [quiet, cordless, travel, gift, fast, retro, office, gooseneck]
    complement: mug
    swing: 0.2
    peak_week: 49
  - name: mug
    price: 19
    size: 1.0
    rivals: 10
    attributes: {material: [ceramic, steel, glass], size: [small, medium, large], color: [black, white, blue]}
    keywords: [insulated, travel, gift, coffee, tea, camping, office, stackable]
    swing: 0.25
    peak_week: 50
  - name: lamp
    price: 34
    size: 0.6
    rivals: 10
    attributes: {mount: [desk, floor, clip], power: [usb, mains, battery], color: [black, white, brass]}
    keywords: [dimmable, reading, bedside, gift, modern, kids, office, foldable]
    swing: 0.15
    peak_week: 42
  - name: fan
    price: 29
    size: 0.4
    rivals: 10
    attributes: {mount: [desk, tower, clip], power: [usb, mains, battery], color: [black, white, green]}
    keywords: [quiet, portable, bedroom, oscillating, camping, powerful, office, mini]
    swing: 0.35
    peak_week: 28
# Costs are about 45% of prices, which puts the usual price near the best one once rank has had time to respond.
products:
  - name: steel-kettle
    category: kettle
    price: 39
    cost: 17.5
    title: Fast cordless steel kettle
    specifications: {material: steel, size: large, color: black}
    components: [thermostat, power-cord]
  - name: glass-kettle
    category: kettle
    price: 45
    cost: 20.7
    title: Quiet glass kettle, a fine gift
    specifications: {material: glass, size: medium, color: white}
    components: [thermostat, power-cord]
  - name: travel-mug
    category: mug
    price: 22
    cost: 9.6
    title: Insulated travel mug
    specifications: {material: steel, size: medium, color: black}
  - name: ceramic-mug
    category: mug
    price: 16
    cost: 7
    title: Ceramic coffee and tea mug
    specifications: {material: ceramic, size: large, color: blue}
  - name: desk-lamp
    category: lamp
    price: 36
    cost: 16.2
    title: Dimmable office desk lamp
    specifications: {mount: desk, power: mains, color: black}
    components: [power-cord]
  - name: clip-lamp
    category: lamp
    price: 24
    cost: 10.7
    title: Bedside reading lamp
    specifications: {mount: clip, power: battery, color: white}
    components: [battery-cell]
  - name: tower-fan
    category: fan
    price: 49
    cost: 22.5
    title: Quiet oscillating tower fan
    specifications: {mount: tower, power: mains, color: white}
    components: [motor, power-cord]
  - name: clip-fan
    category: fan
    price: 21
    cost: 9.2
    title: Mini portable fan
    specifications: {mount: clip, power: battery, color: green}
    components: [motor, battery-cell]
terms: {overhead: 0.08}
hazards:
  - {kind: demand, per_year: 1.5, size: 0.3, weeks: 6}
  - {kind: demand, per_year: 1.5, size: -0.25, weeks: 6}
  - {kind: tariff, per_year: 0.4, size: 0.15, weeks: 30}
  - {kind: freight, per_year: 0.4, size: 0.1, weeks: 12}
  - {kind: shortage, per_year: 0.5, size: 0.6, weeks: 6}
  - {kind: defects, per_year: 0.4, size: 0.15, weeks: 6}
