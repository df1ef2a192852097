"""Alerts: switching them on, and the installable app."""

from fastapi import APIRouter

router = APIRouter()
