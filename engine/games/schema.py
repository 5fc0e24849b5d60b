"""The JSON Schema of game files, for editors."""

import json

from engine.games.gamefile import GameFile


def schema() -> str:
    return (
        json.dumps(GameFile.model_json_schema() | {"$schema": "https://json-schema.org/draft/2020-12/schema"}, indent=1)
        + "\n"
    )
