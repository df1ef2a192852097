"""What can happen to a room. The only writer: REST, pages, bots and clocks all come through here.

Operations are functions that take the `Rooms` service and a `Caller`, grouped by subject:
`lobby`, `play`, `absence`, `seat_links`, `chat`, `coach`, `daily`, `records`, `finding`.
"""
