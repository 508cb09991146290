"""Describes the options of a game."""

from msgspec.structs import asdict

from give_schemas.hunt import HuntOptions


def chosen(options: HuntOptions) -> dict[str, str]:
    """List the options that are not at their defaults, such as `{"movement": "free", "arrows": "on"}`."""
    usual = asdict(HuntOptions())
    return {
        name: "on" if value is True else value
        for name, value in asdict(options).items()
        if value != usual[name]
    }
