"""Turning an uploaded picture into one that is safe to store and to show."""

import struct
import threading
from dataclasses import dataclass
from io import SEEK_END, BytesIO
from typing import IO, Any

from django import forms
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from combat.rules.refusal import Refusal

FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
ACCEPT = ",".join(f"image/{name.lower()}" for name in FORMATS)
QUALITY = 85
# What Pillow raises for a file that starts well and then stops making sense.
DAMAGE = (OSError, SyntaxError, ValueError, EOFError, IndexError, struct.error)

# No caller's limit may be higher. Pillow holds to it even while it reads a header.
Image.MAX_IMAGE_PIXELS = 200_000_000
# A decoded picture can take hundreds of megabytes, so uploads take turns.
_decoding = threading.Lock()


@dataclass(frozen=True, slots=True)
class Limits:
    megabytes: int = 30
    megapixels: int = 64


USUAL_LIMITS = Limits()


@dataclass(frozen=True, slots=True)
class Picture:
    """WebP, upright and without metadata."""

    data: bytes
    width: int
    height: int


def inspect(file: IO[bytes], limits: Limits = USUAL_LIMITS) -> Image.Image:
    """Read no more than the header, and raise `Refusal` unless the picture is within limits."""
    if file.seek(0, SEEK_END) > limits.megabytes * 2**20:
        raise Refusal("too_large", f"That file is over the limit of {limits.megabytes} MB.")
    file.seek(0)
    limit = f"the limit of {limits.megapixels} million pixels"
    try:
        image = Image.open(file, formats=FORMATS)
    except Image.DecompressionBombError as error:
        raise Refusal("too_large", f"That picture is far over {limit}.") from error
    except UnidentifiedImageError as error:
        raise Refusal("invalid", "That file is not a PNG, JPEG, WebP or GIF picture.") from error
    except DAMAGE as error:
        raise _damaged() from error
    if image.width * image.height > limits.megapixels * 1_000_000:
        size = f"{image.width:,} × {image.height:,}"
        raise Refusal("too_large", f"That picture is {size}, which is over {limit}.")
    return image


def decode(image: Image.Image) -> Image.Image:
    """The first frame of an inspected picture: upright, RGB or RGBA, and without metadata."""
    try:
        # Turning a picture rewrites its other tags, and fails if any is malformed.
        exif = image.getexif()
        for tag in set(exif) - {ExifTags.Base.Orientation}:
            del exif[tag]
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode == "I;16":
            # Converting alone would clip all but the darkest greys to white.
            image = image.point(lambda grey: grey / 257).convert("L")
        mode = "RGBA" if image.has_transparency_data else "RGB"
        # Converting also parts it from the WebP reader, which keeps its own state in `info`.
        if image.mode != mode or image.format == "WEBP":
            image = image.convert(mode)
    except DAMAGE as error:
        raise _damaged() from error
    image.info.clear()
    return image


def encode(image: Image.Image) -> Picture:
    webp = BytesIO()
    image.save(webp, "WEBP", quality=QUALITY, method=2)
    return Picture(webp.getvalue(), *image.size)


def read_picture(file: IO[bytes], side: int, limits: Limits = USUAL_LIMITS) -> Picture:
    """The picture, shrunk if need be to fit a square of this side. Raises `Refusal`."""
    image = inspect(file, limits)
    # A JPEG can be decoded straight to a fraction of its size.
    image.draft(None, (side, side))
    with _decoding:
        image = decode(image)
        # Not `thumbnail`, which can shrink a thin picture to nothing.
        if (scale := side / max(image.size)) < 1:
            width, height = (max(1, round(length * scale)) for length in image.size)
            image = image.resize((width, height), Image.Resampling.LANCZOS, reducing_gap=2)
    return encode(image)


def _damaged() -> Refusal:
    return Refusal("invalid", "That picture is damaged or incomplete. Try saving it again.")


class PictureField(forms.FileField):
    """Cleans to a `Picture` that fits a square of `side`, or to None if no file was chosen."""

    def __init__(self, *, side: int, limits: Limits = USUAL_LIMITS, **options: Any) -> None:
        options.setdefault("widget", forms.FileInput({"accept": ACCEPT}))
        options.setdefault("help_text", f"PNG, JPEG, WebP or GIF, up to {limits.megabytes} MB.")
        super().__init__(**options)
        self.side = side
        self.limits = limits

    def clean(self, data: Any, initial: Any = None) -> Picture | None:
        upload = super().clean(data)
        try:
            return read_picture(upload, self.side, self.limits) if upload else None
        except Refusal as refusal:
            raise forms.ValidationError(refusal.sentence, refusal.reason) from refusal
