"""The host's settings, from SAVERNAKE_* variables. docs/hosting.md explains each."""

import os
from pathlib import Path
from urllib.parse import urlsplit

from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


class Config(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="SAVERNAKE_", env_ignore_empty=True, frozen=True)

    host: str = "127.0.0.1"
    port: int = Field(8000, ge=0, le=65535)
    workers: int = Field(1, ge=1)
    public_url: str | None = None
    trusted_proxies: str = ""
    database_url: str = "sqlite:///savernake.db"
    deck: Path | None = None

    log_level: str = Field("info", pattern="(?i)^(debug|info|warning|error)$")
    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = Field(None, ge=1, le=65535)

    bot_delay: float = Field(1.2, ge=0, le=60)
    bot_processes: int = Field(min(4, os.cpu_count() or 1), ge=1)

    rate_limits: bool = True
    rooms_per_hour: int = Field(300, ge=1)
    streams_per_address: int = Field(500, ge=1)
    max_streams: int = Field(10_000, ge=1)
    cached_rooms: int = Field(2_000, ge=1)

    away_seconds: float = Field(120, gt=0)
    stalled_seconds: float = Field(300, gt=0)
    tick_seconds: float = Field(2, gt=0, le=10)

    # Days since a room last changed; 0 keeps such rooms for good.
    keep_lobby_days: float = Field(30, ge=0)
    keep_abandoned_days: float = Field(180, ge=0)
    keep_finished_days: float = Field(730, ge=0)

    @field_validator("public_url")
    @classmethod
    def _an_origin(cls, url: str | None) -> str | None:
        if url is None:
            return None
        url = url.strip().rstrip("/")
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.path or parts.query:
            raise ValueError("give a scheme and a host with no path, such as https://play.example")
        return url
