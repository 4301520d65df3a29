"""The score pads and the named house rules that a player keeps."""

from fastapi import APIRouter

router = APIRouter()
