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
PLAYERS_CREATED = Counter("savernake_players_created", "Players created")
CIRCLES_CREATED = Counter("savernake_circles_created", "Circles created")
# Every process counts these two in the one database, so they are not added up.
PLAYERS = Gauge("savernake_players", "Players stored", multiprocess_mode="livemostrecent")
ALERTS_WAITING = Gauge(
    "savernake_alerts_waiting", "Alerts stored and not yet sent", multiprocess_mode="livemostrecent"
)
ALERTS_SENT = Counter("savernake_alerts_sent", "Alerts that a push service took")
ALERTS_FAILED = Counter("savernake_alerts_failed", "Tries at sending an alert that failed")
