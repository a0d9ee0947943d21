"""Strategies that spoil bytes a little."""

from hypothesis import strategies as st


@st.composite
def damaged(draw, originals, scraps=None):
    data = bytearray(draw(originals))
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(data)))
        data[at : at + draw(st.integers(0, 3))] = draw(st.binary(max_size=3) if scraps is None else scraps)
    return bytes(data)
