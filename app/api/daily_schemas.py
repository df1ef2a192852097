"""The shapes of the daily forest."""

from datetime import date

from pydantic import BaseModel, Field


class Daily(BaseModel):
    day: date
    par: int | None = Field(description="The hard bot's score; null while it is still playing.")
