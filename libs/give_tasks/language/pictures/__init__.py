"""The language task's pictures: a catalogue of things, and a scene's description and drawing."""

from give_tasks.language.pictures.catalogue import COLOURS, KINDS, LOCATIONS, SIZES
from give_tasks.language.pictures.description import caption, describe
from give_tasks.language.pictures.shapes import Kind, Part
from give_tasks.language.pictures.showing import data_url, draw, for_system, png_of, present

__all__ = [
    "COLOURS",
    "KINDS",
    "LOCATIONS",
    "SIZES",
    "Kind",
    "Part",
    "caption",
    "data_url",
    "describe",
    "draw",
    "for_system",
    "png_of",
    "present",
]
