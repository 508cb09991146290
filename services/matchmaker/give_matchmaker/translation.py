"""Writes a study's language into its HTML page, so that the first paint is in that language."""

import gzip
import html
import json
import re
from functools import lru_cache
from typing import Any

from litestar import Request, Response

from give_matchmaker.catalogue import Procedure
from give_runtime.http import pages
from give_studies import texts

_PLAIN_TEXT = re.compile(r"(<(?:title|noscript)>)([^<]*)")


def study_page(name: str, procedure: Procedure | None, request: Request[Any, Any, Any]) -> Response[Any]:
    """Serve one of the built pages with the study's catalogue in it. Without a study it is in English."""
    page = pages.page(name, request)
    if procedure is None or (procedure.study.file.language == "en" and not procedure.study.file.texts):
        return page
    plain, packed = _translated(page.content, procedure)
    headers = {**page.headers, "vary": "accept-encoding"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(packed, media_type="text/html", headers=headers | {"content-encoding": "gzip"})
    return Response(plain, media_type="text/html", headers=headers)


@lru_cache(maxsize=64)
def _translated(page: str, procedure: Procedure) -> tuple[bytes, bytes]:
    file, catalogue = procedure.study.file, texts.catalogue(procedure.study)
    page = _PLAIN_TEXT.sub(lambda found: found[1] + html.escape(catalogue.get(found[2], found[2])), page)
    root = f'<html lang="{html.escape(file.language)}" dir="{texts.direction(file.language)}">'
    # No text can close the element, or open a comment in it.
    data = json.dumps(catalogue, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    block = f'<script type="application/json" id="texts" data-study="{html.escape(file.id)}">{data}</script>'
    content = page.replace('<html lang="en">', root, 1).replace("</body>", f"{block}</body>", 1).encode()
    return content, gzip.compress(content)
