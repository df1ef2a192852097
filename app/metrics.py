"""What the server counts. `savernake serve` shows these on a port of their own, if asked."""

from prometheus_client import Counter, Gauge, Histogram

ROOMS_CREATED = Counter("savernake_rooms_created", "Rooms created")
MOVES = Counter("savernake_moves", "Moves stored, by who chose them", ["by"])
GAMES_FINISHED = Counter("savernake_games_finished", "Games that reached their end")
REFUSALS = Counter("savernake_refusals", "Requests refused, by error code", ["code"])
BOT_FAILURES = Counter("savernake_bot_failures", "Simple moves played because a bot failed")
STREAMS = Gauge("savernake_streams", "Open streams and waits", multiprocess_mode="livesum")
THINKING = Gauge("savernake_thinking", "Bot jobs running or queued", multiprocess_mode="livesum")
DATABASE_UP = Gauge("savernake_database_up", "0 during an outage", multiprocess_mode="livemin")
COMMIT_SECONDS = Histogram("savernake_commit_seconds", "Time to commit one group of changes")
