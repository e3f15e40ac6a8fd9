"""Places where any value is a secret: after a command's flag, in an address, a header or a private key."""

from bot.diagnosis.redact.values import GAP

_ARGUMENT = r"""[^\s"',\\]+"""
_OPTIONS = rf"(?:{GAP}--registry{GAP}[\w-]+|{GAP}-[\w=-]*)*"
_HEADER = r"""\\*["']?\s*(?:[:=]>?|,)\s*\[?b?\\*["']?"""


def _run(commands: str) -> str:
    """A folder, a package or a container may be named as a command is."""
    return rf"(?:^|\\n|bin/|\./|[^\w./ -]|(?:^|[^\w-]|[^-]\w|[^-\s]\w\w\w\w) )(?:{commands})(?:\.exe)?"


def _flag(commands: str, flag: str) -> str:
    return rf"{_run(commands)}(?:{GAP}[^&|]*?)??{GAP}(?:{flag})=?"


def _arguments(commands: str, *arguments: str) -> str:
    return _run(commands) + "".join(rf"{_OPTIONS}{GAP}(?:{argument})" for argument in arguments) + _OPTIONS


# What a password follows. A random one is masked after any command, so these are for those that people choose.
LEADS = (
    _flag(r"login|sshpass|twine|mysql\w*|mariadb[\w-]*|mongo\w*|7za?|vsce|ovsx|\w+-keychain|altool", "-p"),
    _flag(r"(?:redis|valkey)-\w+", "-a"),
    _flag(r"sqlcmd|bcp|zip|unzip|security|mosquitto_[ps]ub|ssh-keygen", "-P"),
    _flag(r"ssh-keygen", "-N"),
    _flag(r"ldap[a-z]+", "-w"),
    _flag(rf"nuget|set-key-partition-list|openssl{GAP}(?:enc|aes|des)[\w-]*", r"-[kK]\b"),
    _flag(r"signtool", r"/p\b") + r"|\s/[ts]p:",
    _arguments("ConvertTo-SecureString"),
    _arguments("rabbitmqctl", "add_user|change_password", _ARGUMENT),
    _arguments("mc", "alias", "set", _ARGUMENT, _ARGUMENT, _ARGUMENT),
    _arguments(rf"htpasswd{GAP}-\w*b\w*", _ARGUMENT, _ARGUMENT),
    _arguments("poetry|composer", "config", rf"http-basic\.{_ARGUMENT}{GAP}{_ARGUMENT}"),
    rf"(?:^|[^\w-])-u{GAP}[\w@-]+{GAP}-p\b",
    r"\bnet use .* /user:\S+|: AUTH default\b",
    r"IDENTIFIED (?:WITH \w+ )?BY\b|(?i:\b(?:user|grant) .*? identified (?:with \w+ )?by\b)",
)
# These take a user and a password in one argument.
LEADS_TO_PAIRS = (
    _flag(r"curl|lftp|smbclient", r"-[sSLfkv]*[uU]|--(?:proxy-)?user\b"),
    _flag(r"skopeo|podman|buildah", r"--(?:\w+-)?creds"),
    _arguments("bundle", rf"config(?:{GAP}set)?", r"[\w/:-]+\.[\w./-]+"),
)

_BREAK = r"(?:\\+[rn]|%0[AD]| )+"
KEY_ROW = r"[A-Za-z0-9+/]{64}(?:[A-Za-z0-9+/]{6}){0,2}"  # PEM wraps at 64, OpenSSH at 70, and `base64` at 76.
# Only the group named `secret` is masked.
SHAPES = (
    # Tokens that could pass for a hash or a name.
    r"(?:\b|_|\\[nrt]|%[0-9A-F]{2})(?P<secret>(?:gh[pousr]_|github_pat_|gl(?:pat|dt|rt)-|xox[abeprs]-|[sr]k_live_)[\w.…-]{9,}"
    r"|A[KS]IA[A-Z0-9]{16}|(?:dapi|pul-|key-|sk-|SK)[0-9a-f]{32,}|eyJ[\w-]{8,}\.\.?[\w-]{8,}(?:\.[\w-]+)*)",
    # Private keys. Actions masks a header that any secret shares, so their own first bytes count too.
    r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?P<secret>.*?[A-Za-z0-9+/]{16}.*?)(?:-----END|$)",
    r"PRIVATE(?:%20|\+)KEY-----(?P<secret>(?:%0[AD])+[\w%/+]+)",
    r"(?P<secret>(?:MII[\w+/]{3}IBA|MIG.AgE[AB]|M[CEH].CAQ[AE]|b3BlbnNzaC1rZXktdjE)[\w+/]{16,}=*"
    rf"(?:{_BREAK}{KEY_ROW})*(?:{_BREAK}[\w+/]+=*)?)",
    # In addresses. A slash may be in a password, but after digits it follows a port.
    r"://[^\s/:]*:(?P<secret>[^\s/]+|\d*[^\s\d/@][^\s/@]*/[^\s@]*)@",
    r"://(?P<secret>[\w.-]{20,})(?::[^\s/@]*)?@",
    r"\w:(?P<secret>[^\s:]+)@(?:tcp|unix)\(",
    r"(?:jdbc:oracle:\w+:|sqlplus (?:-\w+ )*)\w+/(?P<secret>[^\s@]+)@",
    r"""(?i)(?:[?&;]|\\u0026|%3F|%26)(?:[\w-]*signature|sig|hmac)(?:=|%3D)(?P<secret>[^\s&"']{6,})""",
    # In headers. A short one in lower case is a word, as in `Bearer token is missing`.
    rf"(?i)authorization{_HEADER}(?:basic|bearer|token|negotiate) +"
    r"""(?P<secret>[^\s"'*\]\\]{6,}|(?-i:[a-z]*[A-Z\d])[^\s"'*\]\\]*)""",
    rf"""(?i)cookie{_HEADER}(?P<secret>[\w.-]+=[^"']*\w{{9}}[^"']*)""",
    r"\b(?:[Bb]earer|Basic) (?P<secret>[\w.~+/-]*[\d=][\w.~+/=-]{10,})",
    # In calls, scripts and files.
    r"""(?i)(?:auth|login|credentials?)["']?(?:=|: )?\(["'][^"']*["'], ?["'](?P<secret>[^"'*]{4,})["']\)""",
    r"""\becho (?:-n )?["']?(?P<secret>[^\s"'$*|-][^"'|]*?)["']? ?\|[^|&;]*(?:passw(?:d|ord-)|--with-token)""",
    r"""(?:^|[\s"'=])pass:(?P<secret>[^\s"'$*\\](?:[^\s"']*[^\s"'\\])?)""",
    r"::add-mask::(?P<secret>[^\s*]\S*)",
    r"(?i)<[\w.-]*(?:password|passphrase|secret|token|apikey)>(?P<secret>[^<$][^<]*)</",
)
