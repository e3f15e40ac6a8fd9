"""Reads the App's private key, however a shell, a web form or a secrets store has mangled it."""

import base64
import functools
import re

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey

_BEGIN = re.compile(r"-+ ?BEGIN ([A-Z ]+?) ?-")
_BLOCK = re.compile(r"-+ ?BEGIN [A-Z ]+-+(.*?)-+ ?END ", re.DOTALL)
_PADDING = re.compile(r"""\\+[nr]|[\s"'\\\ufeff]""")
_WANTED = "Use the whole .pem file that GitHub gives under 'Private keys' in the App's settings."


class UnusableKey(ValueError):
    """The message says what the text is instead of a key, and never quotes it."""

    def __init__(self, fault: str) -> None:
        super().__init__(f"{fault}. {_WANTED}")


def read_private_key(pasted: str) -> str:
    """The key as clean PEM. It may be quoted, base64-encoded, or have its line breaks escaped, replaced or lost."""
    pem = load_private_key(pasted).private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.TraditionalOpenSSL, serialization.NoEncryption()
    )
    return pem.decode()


def load_private_key(pasted: str) -> RSAPrivateKey:
    der = _unwrap(pasted)
    try:
        key = _load(der)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        raise UnusableKey(_mistaken_for_a_key(pasted)) from None
    if not isinstance(key, RSAPrivateKey):
        raise UnusableKey("the private key is not an RSA key")
    return key


@functools.lru_cache(maxsize=1)
def _load(der: bytes) -> object:
    """Checking its primes is slow, and both the settings and the App load it."""
    return serialization.load_der_private_key(der, password=None)


def _unwrap(text: str) -> bytes:
    begin = _BEGIN.search(text)
    if begin is None:
        decoded = _from_base64(text)
        return _unwrap(decoded.decode("latin-1")) if b"BEGIN " in decoded else decoded
    if "ENCRYPTED" in begin[1] or "4,ENCRYPTED" in text:
        raise UnusableKey("the private key is protected by a passphrase")
    if begin[1] not in {"RSA PRIVATE KEY", "PRIVATE KEY"}:
        raise UnusableKey(f"this is a block of the kind {begin[1]}, not an RSA private key")
    block = _BLOCK.search(text)
    if block is None:
        raise UnusableKey("the private key is cut short, with no END line (a value of several lines needs quotes)")
    return _from_base64(block[1])


def _from_base64(text: str) -> bytes:
    digits = _PADDING.sub("", text).rstrip("=")
    try:
        return base64.b64decode(digits + "=" * (-len(digits) % 4), validate=True)
    except ValueError:
        return b""


def _mistaken_for_a_key(pasted: str) -> str:
    text = pasted.strip().strip("\"'")
    if not text:
        return "the private key is empty"
    if text.endswith(".pem"):
        return "this is a file's name, not a private key: a path belongs in GITHUB_PRIVATE_KEY_PATH"
    if text.startswith("SHA256:"):
        return "this is the key's fingerprint, not the private key"
    if re.fullmatch("[0-9a-f]{40}", text):
        return "this looks like the App's client secret, not its private key"
    return "the private key is damaged, or is no key"
