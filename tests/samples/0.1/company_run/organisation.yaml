format: simgen.organisation/1
roles:
  ceo:
    duty: Set the direction, approve large decisions, chair the reviews and settle disputes.
    sees: [results, cash, margins, news]
    playbooks: [ceo]
  advertising:
    duty: Buy sponsored slots and features where they pay, and test where more would.
    sees: [advertising]
    actions: [set_campaign, feature]
    playbooks: [advertising]
  listing:
    duty: Keep every product on sale, with a title that people find and the price that earns most.
    sees: [sales]
    actions: [set_price, promote, edit_listing, set_listed]
    playbooks: [listing]
  supply_chain:
    duty: Keep the shelves full at the least cost, and warn the others when they will not be.
    sees: [stock, orders, quotes, news]
    actions: [place_order, dispose_stock]
    playbooks: [supply_chain]
  quality:
    duty: Find defects, trace them to their supplier, and keep them from customers.
    sees: [deliveries, inspections]
    actions: [set_inspection]
    playbooks: [quality]
  finance:
    duty: Keep the company solvent, and tell the others what they can spend and what a sale earns.
    sees: [results, cash, margins]
    actions: [hold_payments]
    playbooks: [finance]
  support:
    duty: Decide claims fairly and in time, and pass on what customers complain of.
    sees: [complaints, claims]
    actions: [resolve_claim, set_claim_policy]
    playbooks: [support]
channels:
  general: [ceo, advertising, listing, supply_chain, quality, finance, support]
  commerce: [advertising, listing, supply_chain]
  operations: [supply_chain, quality, finance]
approvals:
  - {action: place_order, above: 0.2, approver: finance}
  - {action: place_order, above: 0.8, approver: ceo}
  - {action: dispose_stock, above: 0.05, approver: ceo}
  - {action: set_price, above: 0.15, approver: ceo}
  - {action: promote, above: 0.15, approver: ceo}
  - {action: set_campaign, above: 0.02, approver: finance}
  - {action: feature, above: 0.02, approver: finance}
  - {action: hold_payments, above: 0.0, approver: ceo}
needs:
  set_price: [sales, margins]
  promote: [sales, margins]
  feature: [advertising, margins]
  set_campaign: [advertising, margins]
  edit_listing: [sales]
  set_listed: [sales]
  place_order: [stock, quotes, cash]
  set_inspection: [inspections]
  dispose_stock: [stock]
  resolve_claim: [claims]
  set_claim_policy: [claims]
  hold_payments: [cash]
