"""What can happen to a room. The only writer: REST, pages, bots and clocks all come through here.

Each file here is a thing that people do, as functions that take the `Rooms` service and a
`Caller`. They rest on `model/` (plain values) and `runtime/`; `jobs/` is what happens unasked.
"""
