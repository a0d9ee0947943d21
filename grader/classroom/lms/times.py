"""The times in a sheet: in English, German or Chinese, or in digits."""

import re
import unicodedata
import warnings
from collections.abc import Iterable
from datetime import datetime, timedelta

_DATE_IN_DIGITS = re.compile(r"(?<![\d./:-])(\d\d?)([./-]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
_GERMAN = {
    **{"januar": "jan", "jänner": "jan", "februar": "feb", "märz": "mar", "mär": "mar", "mrz": "mar"},
    **{"mai": "may", "juni": "jun", "juli": "jul", "oktober": "oct", "okt": "oct"},
    **{"dezember": "dec", "dez": "dec"},
    **dict.fromkeys(["montag", "dienstag", "mittwoch", "donnerstag", "freitag", "samstag", "sonntag"], ""),
    **dict.fromkeys(["mo", "di", "mi", "do", "fr", "sa", "so", "um", "uhr"], ""),
}
_EXAMPLE = "Write it like 2027-03-01 23:59."


class UnreadableTime(ValueError):
    """The text completes a sentence that starts with the time."""


def is_day_first(column: Iterable[str]) -> bool | None:
    """What a column's dates show of their order, as 3/13/2027 does. None if nothing, or both."""
    dates = [found for text in column if (found := _DATE_IN_DIGITS.search(_normalised(text)))]
    orders = {int(date[1]) > 12 for date in dates if max(int(date[1]), int(date[3])) > 12}
    if not orders and dates and all(date[2] == "." for date in dates):
        return True  # those who write dots put the day first
    return orders.pop() if len(orders) == 1 else None


def read_time(text: str, day_first: bool | None = None) -> datetime:
    from dateutil.parser import parse  # type: ignore[import-untyped]

    written = _normalised(text)
    if re.fullmatch(r"[3-6]\d{4}[.,]\d+", written):
        # A spreadsheet counts days, and shows the count in a cell that has lost its format.
        return datetime(1899, 12, 30) + timedelta(seconds=round(float(written.replace(",", ".")) * 86_400))
    orders = [False, False]
    if _DATE_IN_DIGITS.search(written):
        orders = [False, True] if day_first is None else [day_first, day_first]
    # Two readings differ where day and month could be swapped, or where a part is left out.
    defaults = [datetime(2000, 1, 1, 1), datetime(2004, 3, 3, 3)]
    try:
        with warnings.catch_warnings(action="error"):
            first, second = (
                parse(written, default=default, dayfirst=order)
                for default, order in zip(defaults, orders, strict=True)
            )
    except (ValueError, OverflowError, Warning):
        raise UnreadableTime(
            f"is not a time that can be read. {_EXAMPLE} If the sheet is an LMS's, download it in English."
        ) from None
    if first != second or not 1971 <= first.year <= 2999:
        raise UnreadableTime(f"could mean more than one time. {_EXAMPLE}")
    return first


def _normalised(text: str) -> str:
    text = unicodedata.normalize("NFKC", text)
    text = re.sub(r"(\d{4}) ?年\s*(\d\d?) ?月\s*(\d\d?) ?日", r"\1-\2-\3 ", text)
    text = re.sub(r"\(?(?:星期|周|週)\w\)?", " ", text)
    text = re.sub(
        r"(\d\d?)[时時点](\d\d?)分(?:(\d\d?)秒)?", lambda time: ":".join(filter(None, time.groups())), text
    )
    text = re.sub(r"上午\s*([\d:]+)", r" \1 AM", text)
    text = re.sub(r"下午\s*([\d:]+)", r" \1 PM", text)
    text = re.sub(r"([\d:]+)\s*上午", r"\1 AM", text)
    text = re.sub(r"([\d:]+)\s*下午", r"\1 PM", text)
    # dateutil takes UTC+8 to be eight hours west.
    text = re.sub(r"(?:UTC|GMT)\s*(?=[+-]\d)", "", text)
    return re.sub(r"[^\W\d_]+", lambda word: _GERMAN.get(word[0].casefold(), word[0]), text)
