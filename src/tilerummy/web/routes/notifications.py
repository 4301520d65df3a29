"""Subscribing to Web Push, and the service worker that receives it."""

from fastapi import APIRouter

router = APIRouter()
