"""Checks request bodies against Discord's OpenAPI description."""

import json
from functools import cache
from pathlib import Path

from jsonschema_rs import Draft202012Validator


def schema_errors(file, method, path, body):
    errors = _validator(file, method, path).iter_errors(_with_text_ids(body))
    return [
        f"{'.'.join(map(str, ['$', *error.instance_path]))} fails {error.schema_path[-1]}"
        for error in errors
    ]


@cache
def _description(file):
    return json.loads(Path(file).read_bytes())


@cache
def _validator(file, method, path):
    description = _description(file)
    content = description["paths"][path][method.lower()]["requestBody"]["content"]
    schema = content["application/json"]["schema"]
    return Draft202012Validator({**schema, "components": description["components"]})


def _with_text_ids(body):
    """Discord takes a number for an id, as discord.py sends it, though its schema does not."""
    if isinstance(body, list):
        return [_with_text_ids(item) for item in body]
    if not isinstance(body, dict):
        return body
    body = {key: _with_text_ids(value) for key, value in body.items()}
    for attachment in body.get("attachments") or ():
        attachment["id"] = str(attachment["id"])
    if "recipient_id" in body:
        body["recipient_id"] = str(body["recipient_id"])
    if users := (body.get("allowed_mentions") or {}).get("users"):
        body["allowed_mentions"]["users"] = list(map(str, users))
    return body
