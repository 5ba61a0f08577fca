firn:
  node.number: 7
  clock.startup-wait: 0
  generators:
    tickets:
      layout.preset: javascript
    auditLog:
