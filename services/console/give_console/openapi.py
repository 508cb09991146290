"""The OpenAPI document, from the routes' own signatures. Litestar's generator fails on a study's defaults."""

import inspect
import re
from collections.abc import Iterator
from typing import Any, get_args, get_origin

import msgspec
from litestar import Litestar, Response
from litestar.handlers import HTTPRouteHandler
from litestar.params import RawBody
from litestar.response import Stream
from litestar.routes import HTTPRoute

from give_console import access
from give_schemas.base import FORMAT_VERSION
from give_schemas.console import Problem

Json = dict[str, Any]


def operations(app: Litestar) -> Iterator[tuple[str, str, HTTPRouteHandler]]:
    """The method, path and handler of everything that the app answers."""
    for route in app.routes:
        assert isinstance(route, HTTPRoute)
        for handler in route.route_handlers:
            for method in sorted(handler.http_methods - {"OPTIONS"}):
                yield method, route.path_format, handler


def document(app: Litestar) -> Json:
    wanted: list[tuple[Any, Json]] = []

    def schema(kind: Any) -> Json:
        """Filled in at the end, since msgspec must see all types at once to name them apart."""
        wanted.append((kind, {}))
        return wanted[-1][1]

    def content(kind: Any) -> Json:
        kind = get_args(kind)[0] if get_origin(kind) is Response else kind
        if kind in (bytes, RawBody, Stream):
            return {"content": {"*/*": {}}}
        return (
            {}
            if kind is None or kind is type(None)
            else {"content": {"application/json": {"schema": schema(kind)}}}
        )

    paths: dict[str, Json] = {}
    for method, path, handler in operations(app):
        if not path.startswith("/api/"):
            continue
        function = getattr(handler.fn, "func", handler.fn)  # Litestar wraps one that runs in a thread.
        signature = inspect.signature(function)
        in_path = re.findall(r"\{(\w+)}", path)
        parameters = [
            {"name": name, "in": "path", "required": True, "schema": schema(str)} for name in in_path
        ]
        operation: Json = {
            "operationId": handler.handler_name,
            "description": inspect.getdoc(function) or "",
            "security": [{"token": []}] if access.signed_in in handler.resolve_guards() else [],
            "parameters": parameters,
            "responses": {
                str(handler.status_code): {"description": "Done", **content(signature.return_annotation)},
                "default": {"description": "Refused", **content(Problem)},
            },
        }
        for name, each in signature.parameters.items():
            if name in ("data", "body"):
                operation["requestBody"] = {"required": True, **content(each.annotation)}
            elif name not in ("request", *in_path):
                required = each.default is each.empty
                parameters.append(
                    {"name": name, "in": "query", "required": required, "schema": schema(each.annotation)}
                )
        paths.setdefault(path.removeprefix("/api"), {})[method.lower()] = operation
    made, components = msgspec.json.schema_components(
        [kind for kind, _ in wanted], ref_template="#/components/schemas/{name}"
    )
    for (_, place), found in zip(wanted, made, strict=True):
        place.update(found)
    return {
        "openapi": "3.1.0",
        "info": {"title": "give-platform console", "version": str(FORMAT_VERSION)},
        "servers": [{"url": "."}],
        "paths": paths,
        "components": {
            "schemas": components,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }
