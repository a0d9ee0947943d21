import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.reports.highlight import code_lines

SCRAPS = [*"'\"\\\n#<>&. 1e-fx_é", "'''", '"""', "def ", "</span>", "<b>"]


def parsed(source):
    return [BeautifulSoup(f"<pre>{line}</pre>", "html.parser") for line in code_lines(source)]


@pytest.mark.parametrize(
    ("source", "coloured"),
    [
        ("def f(x1): return len(x1) # 'a", "k:def|nf:f|k:return|nb:len|c:# 'a"),
        ("x.sum(1e-3, .5) or defer", "m:1e-3|m:.5|k:or"),
        (r"""rb'a\'#' + "" + y""", r"""s:rb'a\'#'|s:""" + '""'),
        ('"""a "if"\nb""" if', 's:"""a "if"|s:b"""|k:if'),
        ("'1'''", "s:'1'|s:''"),
        ("'open\nNone", "s:'open|k:None"),
    ],
)
def test_each_kind_of_token_has_its_colour(source, coloured):
    spans = [span for line in parsed(source) for span in line.select("span")]
    assert "|".join(f"{span['class'][0]}:{span.text}" for span in spans) == coloured


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.lists(st.sampled_from(SCRAPS)).map("".join))
def test_any_source_stays_the_same_text_line_for_line(source):
    lines = parsed(source)
    assert [line.text for line in lines] == source.rstrip().split("\n")
    assert {tag.name for line in lines for tag in line.find_all()} <= {"pre", "span"}
