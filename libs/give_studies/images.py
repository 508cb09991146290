"""The images in a study's Markdown. Those in files are copied into the study, which is then whole."""

import base64
import binascii
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from msgspec.structs import replace

from give_schemas.errors import FieldError
from give_schemas.questionnaire import Matrix, Questionnaire
from give_schemas.study import Study, StudyFile
from give_studies.design import design_of

MAX_BYTES = 1_000_000
"""Of all of a study's images together."""
_SIGNATURES = {b"\x89PNG": "png", b"\xff\xd8\xff": "jpeg", b"GIF8": "gif"}
_PARSER = MarkdownIt("js-default")

FieldPath = tuple[str | int, ...]


def texts_in(form: Questionnaire) -> Iterator[tuple[FieldPath, str]]:
    """List the texts of a page that are Markdown, each with the path to it."""
    yield ("introduction",), form.introduction
    for at, item in enumerate(form.items):
        yield ("items", at, "text"), item.text
        for place, row in enumerate(item.rows if isinstance(item, Matrix) else ()):
            yield ("items", at, "rows", place, "text"), row.text


def _texts(study: Study) -> Iterator[tuple[FieldPath, str]]:
    file = study.file
    for name in ("introduction", "consent", "instructions"):
        yield (name,), getattr(file, name)
    for name in ("consent", "instructions") if file.givers else ():
        yield ("givers", name), getattr(file.givers, name)
    for at, factor in enumerate(file.design.factors):
        for place, level in enumerate(factor.levels):
            text = getattr(level, "instructions", None) or ""
            yield ("design", "factors", at, "levels", place, "instructions"), text
    for path, item in design_of(file.task).episode_questions(file):
        yield (*path, "text"), item.text
    for moment in ("before", "between", "after"):
        for at, form in enumerate(getattr(study, moment)):
            yield from (((moment, at, *path), text) for path, text in texts_in(form))


def _sources(text: str) -> list[str]:
    blocks = _PARSER.parse(text) if "![" in text else ()
    return [str(t.attrs["src"]) for block in blocks for t in block.children or () if t.type == "image"]


def images_for(file: StudyFile, texts: Iterable[str]) -> dict[str, str]:
    """Pick the study's images that these texts show."""
    images = file.images
    names = (unquote(source) for text in texts if images for source in _sources(text))
    return {name: images[name] for name in names if name in images}


def with_images(study: Study, folder: Path | None) -> Study:
    """Copy in the image files that the texts name. Raises `FieldError` for one that could not be shown."""
    file, images, size = study.file, {}, 0
    for trail, text in _texts(study) if file.markdown is not False else ():
        for source in _sources(text):
            if (name := unquote(source)) in images or source.startswith("data:image/"):
                continue
            try:
                content = _read(name, file.images.get(name), folder)
                encoded = base64.b64encode(content).decode()
                images[name] = f"data:image/{_kind(content)};base64,{encoded}"
            except ValueError as error:
                raise FieldError(trail, f"the image '{name[:100]}' {error}") from None
            if (size := size + len(content)) > MAX_BYTES:
                limit = f"a study's images may have {MAX_BYTES // 1000} kB in all"
                raise FieldError(trail, f"{limit}: make '{name}' smaller")
    for name in file.images.keys() - images.keys():
        why = "Markdown is off" if file.markdown is False else f"no text has ![a description]({name})"
        raise FieldError(("images", name), f"the image '{name}' is not used, since {why}")
    return replace(study, file=replace(file, images=images))


def _read(name: str, stored: str | None, folder: Path | None) -> bytes:
    if stored is not None:
        try:
            return base64.b64decode(stored.partition(";base64,")[2], validate=True)
        except binascii.Error:
            raise ValueError("is not a `data:` address in base64") from None
    if not name or urlsplit(name).scheme or name.startswith("//"):
        raise ValueError("must be a file of the study, since pages load nothing from other hosts")
    if folder is None:
        raise ValueError("is not among the study's images: add it under Texts")
    try:
        with (folder / name).open("rb") as source:
            return source.read(MAX_BYTES + 1)
    except OSError as error:
        raise ValueError(f"cannot be read: {error.strerror}") from None


def _kind(content: bytes) -> str:
    for signature, kind in _SIGNATURES.items():
        if content.startswith(signature):
            return kind
    if content[:4] == b"RIFF" and content[8:12] == b"WEBP":
        return "webp"
    if b"<svg" in content[:2_000]:
        return "svg+xml"
    raise ValueError("is not a PNG, JPEG, GIF, WebP or SVG file")
