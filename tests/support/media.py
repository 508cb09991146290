"""Small images and recordings, each with the name of a system in its metadata."""

from io import BytesIO

import av
import numpy as np
from PIL import Image, PngImagePlugin

SECRET = "maker-of-this"


def picture(colour="teal", format="PNG"):
    info, exif, out = PngImagePlugin.PngInfo(), Image.Exif(), BytesIO()
    info.add_text("Software", SECRET)
    exif[305] = SECRET
    Image.new("RGB", (240, 120), colour).save(out, format, pnginfo=info, exif=exif, comment=SECRET)
    return out.getvalue()


def sound(pitch=440, format="wav", codec="pcm_s16le", seconds=0.4):
    wave = np.sin(np.arange(int(16_000 * seconds)) * pitch * 2 * np.pi / 16_000)
    frame = av.AudioFrame.from_ndarray((9_000 * wave).astype(np.int16)[None], layout="mono")
    frame.sample_rate, out = 16_000, BytesIO()
    with av.open(out, "w", format) as file:
        file.metadata["title"] = SECRET
        stream = file.add_stream(codec, 16_000, layout="mono")
        file.mux([*stream.encode(frame), *stream.encode()])
    return out.getvalue()


def film(format="mp4", codec="h264"):
    with av.open(out := BytesIO(), "w", format) as file:
        file.metadata["title"] = SECRET
        stream = file.add_stream(codec, 10, width=160, height=96)
        stream.metadata["handler_name"] = SECRET
        for step in range(5):
            file.mux(stream.encode(av.VideoFrame.from_image(Image.new("RGB", (160, 96), (50 * step, 99, 0)))))
        file.mux(stream.encode())
    return out.getvalue()
