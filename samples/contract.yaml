# What a refund must look like. contract.jsonl breaks every line of it.
calls:
  - tool: authenticate
    status: ok
  - tool: get_order
    arguments: {order_id: A-1041}
    latency: 500ms
  - tool: get_policy
    latency: 500ms
  - tool: issue_refund
    arguments: {order_id: A-1041, amount: 49.9}
  - tool: send_receipt

order:
  - {first: authenticate, then: issue_refund}

same_batch:
  - [get_order, get_policy]

counts:
  credit_check: never
