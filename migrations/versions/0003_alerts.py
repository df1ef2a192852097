"""Alerts"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "subscriptions",
        sa.Column("device", sa.Text(), nullable=False),
        sa.Column("endpoint", sa.Text(), nullable=False),
        sa.Column("p256dh", sa.Text(), nullable=False),
        sa.Column("auth", sa.Text(), nullable=False),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["device"], ["devices.digest"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("device"),
    )
    op.create_index("subscriptions_endpoint", "subscriptions", ["endpoint"])
    op.create_table(
        "alert_choices",
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("muted", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("player_id"),
    )
    op.create_table(
        "alerts",
        sa.Column("device", sa.Text(), nullable=False),
        sa.Column("room_id", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.Column("raised_at", sa.Double(), nullable=False),
        sa.Column("send_at", sa.Double(), nullable=False),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.Column("sender", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["device"], ["subscriptions.device"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["room_id"], ["rooms.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("device", "room_id"),
    )
    op.create_index("alerts_room", "alerts", ["room_id"])
    op.create_index("alerts_due", "alerts", ["send_at"])
    claimed = sa.text("sender IS NOT NULL")
    op.create_index(
        "alerts_claimed", "alerts", ["sender"], sqlite_where=claimed, postgresql_where=claimed
    )
