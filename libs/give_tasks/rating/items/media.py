"""Checks that a file of media plays, and rewrites it without metadata. A fault is a ValueError."""

import hashlib
import warnings
from io import BytesIO
from typing import Any, Literal

from PIL import Image, ImageCms, ImageOps, ImageSequence

from give_schemas.rating import Media

Kind = Literal["image", "audio", "video"]

MAX_FILE_BYTES = 50_000_000
MAX_TOTAL_BYTES = 1_000_000_000
MAX_PIXELS = 50_000_000
"""Of an image, with all its frames."""
MAX_SECONDS = 600
_IMAGE_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")
_CONTAINERS = "wav,flac,mp3,ogg,aac,aiff,mov,matroska"
"""Not playlists, which name other files and hosts."""
_CODECS = {"mp4": ("h264", "aac", "mp3"), "webm": ("vp8", "vp9", "av1", "opus", "vorbis")}
_ANONYMOUS = {"fflags": "+bitexact"}


class MediaFiles:
    """The media of one file of items, by name."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self._known: dict[tuple[Kind, bytes], Media] = {}
        self._total = 0

    def add(self, kind: Kind, data: bytes) -> Media:
        if len(data) > MAX_FILE_BYTES:
            raise ValueError(f"it is larger than the limit of {MAX_FILE_BYTES:,} bytes")
        if (key := (kind, hashlib.sha256(data).digest())) not in self._known:
            clean, ending = _image(data) if kind == "image" else _recording(kind, data)
            self._total += len(clean)
            if self._total > MAX_TOTAL_BYTES:
                raise ValueError(f"with it, the media exceed the limit of {MAX_TOTAL_BYTES:,} bytes")
            self._known[key] = Media(kind, f"{hashlib.sha256(clean).hexdigest()[:32]}.{ending}")
            self.files[self._known[key].name] = clean
        return self._known[key]


def _image(data: bytes) -> tuple[bytes, str]:
    out = BytesIO()
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(BytesIO(data), formats=_IMAGE_FORMATS) as image,
        ):
            is_photo = image.format in ("JPEG", "MPO")
            count = 1 if is_photo else getattr(image, "n_frames", 1)
            if image.width * image.height * count > MAX_PIXELS:
                raise Image.DecompressionBombError
            frames, times = [], []
            for frame in [image] if count == 1 else ImageSequence.Iterator(image):
                frames.append(_bare(frame))
                times.append(frame.info.get("duration", 100))
    except Image.DecompressionBombError:
        raise ValueError(f"it has more than {MAX_PIXELS:,} pixels") from None
    except (OSError, SyntaxError, EOFError, ImageCms.PyCMSError):
        raise ValueError(f"it is damaged, or is none of {', '.join(_IMAGE_FORMATS)}") from None
    if is_photo:
        frames[0].save(out, "JPEG", quality=98, subsampling=0)
    else:
        frames[0].save(out, "PNG", save_all=count > 1, append_images=frames[1:], duration=times)
    return out.getvalue(), "jpg" if is_photo else "png"


def _bare(frame: Image.Image) -> Image.Image:
    """Apply the orientation and the colour profile, and then drop them with all else."""
    image = ImageOps.exif_transpose(frame)
    if (profile := image.info.get("icc_profile")) and image.mode in ("RGB", "RGBA"):
        ImageCms.profileToProfile(image, BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True)
    if image.mode.startswith("I;16"):
        image = image.point(lambda value: value / 257)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.info = {}
    return image


def _recording(kind: Kind, data: bytes) -> tuple[bytes, str]:
    try:
        import av
    except ImportError:
        raise ValueError("audio and video need the extra `media`: pip install '.[media]'") from None
    out = BytesIO()
    try:
        with av.open(BytesIO(data), "r", container_options={"format_whitelist": _CONTAINERS}) as source:
            if not getattr(source.streams, kind):
                raise ValueError(f"it holds no {kind}")
            ending, frames = (_as_flac if kind == "audio" else _remuxed)(av, source, out)
    except av.FFmpegError as error:
        raise ValueError(f"it will not play ({error.strerror})") from None
    if not frames:
        raise ValueError("it is empty")
    return out.getvalue(), ending


def _count(frames: list[Any]) -> int:
    if any((frame.time or 0) > MAX_SECONDS for frame in frames):
        raise ValueError(f"it is longer than the limit of {MAX_SECONDS} seconds")
    return len(frames)


def _as_flac(av: Any, source: Any, out: BytesIO) -> tuple[str, int]:
    """Give all audio one lossless format, at its own sampling rate, so that no codec gives a system away."""
    given, count = source.streams.audio[0], 0
    with av.open(out, "w", "flac", container_options=_ANONYMOUS) as target:
        stream = target.add_stream("flac", given.rate, layout="mono" if given.channels == 1 else "stereo")
        for frame in source.decode(given):
            count += _count([frame])
            frame.pts = None
            target.mux(stream.encode(frame))
        target.mux(stream.encode())
    return "flac", count


def _remuxed(av: Any, source: Any, out: BytesIO) -> tuple[str, int]:
    """Copy the first picture and sound unchanged into a new container, and decode them on the way."""
    given, count = [source.streams.video[0], *source.streams.audio[:1]], 0
    codecs = [each.codec_context.codec.canonical_name if each.codec_context else "unknown" for each in given]
    ending = next((name for name, known in _CODECS.items() if set(codecs) <= set(known)), None)
    pixels = ending and given[0].codec_context.pix_fmt
    if not ending or pixels not in ("yuv420p", "yuvj420p"):
        raise ValueError(
            f"not every browser plays {' with '.join(codecs)}{f' in {pixels}' if pixels else ''}: "
            "save it in yuv420p, as H.264 with AAC or as VP9 with Opus"
        )
    with av.open(out, "w", ending, container_options=_ANONYMOUS) as target:
        streams = {each.index: target.add_stream_from_template(each, opaque=True) for each in given}
        # An H.264 encoder writes its name and settings into the pictures, as units of type 6.
        rule = "filter_units=remove_types=6" if codecs[0] == "h264" else "null"
        cleaner = av.bitstream.BitStreamFilterContext(rule, given[0])
        for packet in source.demux(given):
            count += _count(packet.decode())
            index = packet.stream.index
            if packet.size:
                for each in cleaner.filter(packet) if index == given[0].index else [packet]:
                    each.stream = streams[index]
                    target.mux(each)
    return ending, count
