import base64
import json
import textwrap

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from bot.github.keys import UnusableKey, load_private_key, read_private_key
from tests.standin.accounts import key_pair

PEM, PUBLIC_PEM = key_pair()


def as_pkcs8(key, encryption=None):
    encryption = encryption or serialization.NoEncryption()
    return key.private_bytes(serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, encryption).decode()


def in_base64(text):
    return base64.encodebytes(text.encode()).decode()


PASTED = {
    "clean": PEM,
    "CRLF and BOM": "\ufeff" + PEM.replace("\n", "\r\n"),
    "escaped": PEM.replace("\n", r"\n"),
    "escaped CRLF": PEM.replace("\n", r"\r\n"),
    "escaped twice": PEM.replace("\n", r"\\n"),
    "JSON string": json.dumps(PEM),
    "single quotes": f"'{PEM}'",
    "spaces for breaks": PEM.replace("\n", " "),
    "no breaks": PEM.replace("\n", ""),
    "indented": textwrap.indent(PEM, "    "),
    "with its variable": f'GITHUB_PRIVATE_KEY="{PEM}"',
    "base64": in_base64(PEM),
    "base64 on one line, quoted": '"' + in_base64(PEM).replace("\n", "") + '"',
    "base64 of escaped": in_base64(PEM.replace("\n", r"\n")),
    "body only": "".join(PEM.splitlines()[1:-1]),
    "PKCS #8": as_pkcs8(load_private_key(PEM)),
}
MISTAKES = {
    "is empty": " \n",
    "cut short": PEM.splitlines()[0],
    "damaged": PEM[:200] + PEM[400:],
    "PUBLIC KEY": PUBLIC_PEM,
    "passphrase": as_pkcs8(load_private_key(PEM), serialization.BestAvailableEncryption(b"hunter2")),
    "not an RSA key": as_pkcs8(ec.generate_private_key(ec.SECP256R1())),
    "GITHUB_PRIVATE_KEY_PATH": "./whyred.private-key.pem",
    "fingerprint": "SHA256:" + "A" * 43 + "=",
    "client secret": "0123456789abcdef0123456789abcdef01234567",
    "is no key": "pässword",
}


@pytest.mark.parametrize("form", PASTED)
def test_a_key_works_as_people_paste_it(form):
    assert read_private_key(PASTED[form]) == PEM


@pytest.mark.parametrize("message", MISTAKES)
def test_what_is_no_key_is_named_and_not_quoted(message):
    with pytest.raises(UnusableKey, match=message) as fault:
        read_private_key(MISTAKES[message])
    assert not any(word in str(fault.value) for word in MISTAKES[message].split() if len(word) > 20)
