"""Secrets that a pattern alone can tell: known vendors' tokens, and what addresses and headers carry."""

# Nothing but a token starts like these.
_SURE_PREFIXES = (
    r"sk-(?:svcacct|admin|or-v1)-|gl(?:dt|ptt|cbt|ft|imt|oas|soat|agent|ffct|wt)-|dckr_oat_|bk(?:ua|ct|aa)_|sntry[su]_"
    r"|sq0(?:atp|csp)-|pscale_(?:tkn|pw|oauth)_|glsa_|glc_eyJ|ops_eyJ|hv[br]\.|dp\.(?:st|pt|ct|sa)\.|PMAK-|NRAK-|HRKU-"
    r"|CCIP(?:AT|RJ)_|AT[AC]TT3|AKCp|cmVmdGtu|sb_secret_|fo1_|fm[12][ar]?_|figd_|lsv2_(?:pt|sk)_|tskey-|xkeysib-"
)
# Names start like these too, so a long run of letters and digits must follow.
_PREFIXES = (
    r"npm_|hf_|[sr]k_(?:live|test)_|whsec_|sk-|do[opr]_v1_|hvs\.|AGE-SECRET-KEY-|rubygems_|shp(?:at|ca|pa|ss)_|sq[apu]_"
    r"|lin_(?:api|oauth)_|pul-|nf[pcou]_|sbp_|ntn_|gsk_|xai-|pplx-|r8_"
)
_ISSUED = (
    r"gh[pousr]_[\w.-]{30,}|github_pat_\w{20,}",
    r"(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b|LTAI[A-Za-z0-9]{16,}|[\w.~-]{3}[78]Q~[\w.~-]{30,}",
    r"AIza[\w-]{35}|ya29\.[\w.-]{20,}|GOCSPX-[\w-]{20,}|1//0[\w-]{40,}",
    r"(?:xox[abeprs]|xapp|glpat|glrt|sk-ant|sk-proj)-[\w-]{10,}|pypi-AgE[\w-]{20,}|dckr_pat_[\w-]{20,}",
    rf"(?:{_PREFIXES})[A-Za-z0-9]{{24}}[\w-]*|dapi[0-9a-f]{{32}}",
    rf"(?:{_SURE_PREFIXES})[\w+/=.-]{{16,}}",
    # Cut short, as GitHub cuts a job's name and test runners cut a value.
    rf"(?:gh[pousr]_|github_pat_|glpat-|{_SURE_PREFIXES})[\w-]{{6,}}(?:\.\.\.|…)[\w-]*",
    r"SG\.[\w-]{20,}\.[\w-]{20,}",
    r"eyJ[\w-]{8,}\.\.?[\w-]{8,}(?:\.[\w-]+)*",  # A JWT, signed or encrypted.
    r"LS0tLS1CRUdJTi[\w+/=-]{30,}",  # A PEM block in base64.
    # How a private key's own bytes start: RSA, elliptic curves, and OpenSSH.
    r"(?:MII[\w+/]{3}IBA|MIG.AgE[AB]|MIH.AgE[AB]|M[CEH].CAQ[AE]|b3BlbnNzaC1rZXktdjE)[A-Za-z0-9+/]{16}[\w+/=\\]*",
)
_BEFORE_TOKEN = r"(?:\b|_|\\[nrt]|\\u[0-9a-fA-F]{4}|\\x[0-9a-fA-F]{2}|%[0-9A-F]{2}|(?:\[|%5B)[0-9;]*[mK])"
_AFTER_HEADER = r"""\\*["']?\s*(?:[:=]>?|,)\s*\[?b?\\*["']?"""
# Where a pattern has a group named `secret`, only that is masked.
SHAPES = (
    *(rf"{_BEFORE_TOKEN}(?P<secret>{token})" for token in _ISSUED),
    r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?P<secret>.*?[A-Za-z0-9+/]{16}.*?)(?:-----END|$)",
    r"(?P<secret>[A-Za-z0-9+/]{4}[\w+/=\\]*(?: [\w+/=]+)*) ?-----END [A-Z ]*PRIVATE KEY",
    r"PRIVATE(?:%20|\+)KEY-----(?P<secret>(?:%0[AD])+[\w%/+]+)",
    # In addresses. A slash may be in a password, but after digits it follows a port.
    r"://[^\s/:]*:(?P<secret>[^\s/]+|\d*[^\s\d/@][^\s/@]*/[^\s@]*)@",
    r"://(?P<secret>[\w.-]{20,})(?::[^\s/@]*)?@",
    r"\w:(?P<secret>[^\s:]+)@(?:tcp|unix)\(",
    r"(?:jdbc:oracle:\w+:|sqlplus (?:-\w+ )*)\w+/(?P<secret>[^\s@]+)@",
    r"(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks|api\.telegram\.org)/(?P<secret>[\w/:-]+)",
    r"(?i)(?:[?&;]|\\u0026|%3F|%26)(?:[\w-]*(?:signature|credential|token|secret|password)|sig|hmac|key|jwt|code)"
    r"""(?:=|%3D)(?P<secret>[^\s&"']{6,})""",
    # In headers.
    rf"""(?i)authorization{_AFTER_HEADER}(?:basic|bearer|token|negotiate) +(?P<secret>[^\s"'*\]]+)""",
    rf"""(?i)authorization{_AFTER_HEADER}[\w-]+ +(?P<secret>\w+=.+|[^\s"']*\d[^\s"']{{5,}}|[^\s"']{{16,}})""",
    rf"""(?i)cookie{_AFTER_HEADER}(?P<secret>[\w.-]+=[^"']+)""",
    r"\b(?:[Bb]earer|Basic) (?P<secret>[\w.~+/-]*[\d=][\w.~+/=-]{10,}|[A-Za-z0-9.~+/-]{20,}=*)",
    # In files and options that give a password no telling name.
    r"""(?i)\bidentified (?:with \w+ )?by (?:'\\')?\\*["'](?P<secret>[^"'*$][^"']*)""",
    r"""(?i)auth["']?(?:=|: )?\(["'][^"']*["'], ?["'](?P<secret>[^"'*][^"']*)["']\)""",
    r"""\becho (?:-n )?["']?(?P<secret>[^\s"'$*|-][^"'|]*?)["']? ?\|[^|&;]*(?:--password-stdin|--with-token)""",
    r"\blogin \S+ password (?P<secret>\S+)",
    r"""(?:^|[\s"'=])pass:(?P<secret>[^\s"'$*\\](?:[^\s"']*[^\s"'\\])?)""",
    r"(?:::add-mask::|sonar\.login=)(?P<secret>[^\s*]\S*)",
    r"(?i)<[\w.-]*(?:password|passphrase|secret|token|apikey)>(?P<secret>[^<$]+)</",
)
