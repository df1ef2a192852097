"""Say which rooms have a clock running."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column(
        "rooms", sa.Column("clocked", sa.Boolean, nullable=False, server_default=sa.false())
    )
    # Until now a bot was due from the start of its turn, and only a clock later.
    op.execute("UPDATE rooms SET clocked = true WHERE due_at > turn_started_at")
