# Runs the blocks of docs/python.md, in order. ../check starts a server, and puts rootnum on the PATH.
import importlib.util
import os
import re
import tempfile
import unittest
from fractions import Fraction
from pathlib import Path

PAGE = Path(__file__).resolve().parents[2] / "docs" / "python.md"
NEEDED = ["pandas", "pyarrow", "onnxruntime"]


class Printed(str):
    """Text that shows without quotes inside a list, as an object of Sage does."""

    __repr__ = str.__str__


class EllipticCurve:
    """Stands for Sage's: it prints as that does, and refuses a point that is not on it."""

    def __init__(self, invariants):
        self.invariants = invariants

    def __call__(self, x, y):
        a1, a2, a3, a4, a6 = self.invariants
        if y**2 + a1 * x * y + a3 * y != x**3 + a2 * x**2 + a4 * x + a6:
            raise TypeError(f"({x}, {y}) is not on {self}")
        return Printed(f"({x} : {y} : 1)")

    def __str__(self):
        def term(a, monomial):
            factors = [str(abs(a))] * (abs(a) != 1 or not monomial) + [monomial] * bool(monomial)
            return f" {'-' if a < 0 else '+'} {'*'.join(factors)}" if a else ""

        xy, xx, y, x, one = map(term, self.invariants, ["x*y", "x^2", "y", "x", ""])
        return f"Elliptic Curve defined by y^2{xy}{y} = x^3{xx}{x}{one} over Rational Field"


class RecipesTest(unittest.TestCase):
    def test_the_page(self):
        missing = [name for name in NEEDED if importlib.util.find_spec(name) is None]
        if missing:
            (self.fail if os.environ.get("ROOTNUM_TEST_STRICT") else self.skipTest)(f"this Python lacks {missing}")
        before, address, after = PAGE.read_text().partition('"http://127.0.0.1:8080", token=None')
        self.assertTrue(address, "the page's client cannot be pointed at the test's server")
        text = f"{before}{os.environ['ROOTNUM_TEST_URL']!r}, token={os.environ['ROOTNUM_TEST_TOKEN']!r}{after}"
        importlib.import_module("rootnum_client")  # while it is still in the working directory
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(scratch.name)

        names = {"EllipticCurve": EllipticCurve, "QQ": Fraction}
        for block in re.finditer(r"^```(?:python|sage)\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
            # The blank lines make a traceback name the page's own line.
            exec(compile("\n" * text.count("\n", 0, block.start(1)) + block[1], str(PAGE), "exec"), names)

        served = names["client"].predict({"curve": "37a1", "models": [names["name"]]}).predictions[0].probabilities
        names["np"].testing.assert_allclose(names["probabilities"][1], served, atol=1e-5)
