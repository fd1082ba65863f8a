# Run by ../check, which starts a server.
import hashlib
import math
import os
import unittest
from fractions import Fraction

from rootnum_client import Client, ProblemError, models

client = Client(os.environ["ROOTNUM_TEST_URL"], os.environ["ROOTNUM_TEST_TOKEN"])


class ForeignInteger:
    """Stands for an integer of Sage or NumPy."""

    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


class ClientTest(unittest.TestCase):
    def assert_refused(self, code, call, *args):
        with self.assertRaises(ProblemError) as refusal:
            call(*args)
        self.assertEqual(refusal.exception.code, code)

    def test_predict(self):
        answer = client.predict_curve("y^2 + y = x^3 + x^2 - 2x", models=["cnn-d2-root-full-f3", "cnn-d2-rank-full-f3"])
        self.assertEqual((answer.conductor, answer.rank.value, answer.root_number.basis.value, len(answer.predictions)), ("389", 2, "exact", 2))
        self.assertEqual(client.predict(models.Request(curve="11a1", character=-3)).conductor, "33")

    def test_an_unknown_value_is_none(self):
        delta = {"conductor": 1, "gamma": [0, 1], "weight": 11, "ap": [-24, "252", 4830.0, -16744], "euler_factors": {"2": [1, 24, 2048]}}
        self.assertEqual(client.predict({"lfunction": delta}).root_number.value, 1)
        answer = client.predict({"lfunction": {"degree": 2, "conductor": 10**18 + 3, "ap": [1, 0, -2]}})
        self.assertEqual((answer.rank.value, answer.rank.basis.value), (None, "unknown"))

    def test_big_integers_survive_both_ways(self):
        # y^2 = x^3 + p is minimal, and bad at 2, 3 and p.
        p = 2**89 - 1
        request = {"curve": [0, 0, 0, 0, ForeignInteger(p)], "models": ["none"]}
        answer = client.predict(request)
        conductor = math.prod(int(bad.prime) ** bad.conductor_exponent for bad in answer.bad_primes)
        self.assertEqual((int(answer.minimal_model[4]), int(answer.conductor)), (p, conductor))
        self.assertEqual(client.predict({**request, "conductor": conductor}).conductor, answer.conductor)
        self.assert_refused("conductor_mismatch", client.predict, {**request, "conductor": conductor + 1})
        self.assert_refused("rounded_number", client.predict, {"curve": [0, 0, 0, 0, float(p)]})

    def test_a_batch_and_a_file(self):
        for body in ([{"curve": "5077a1"}, models.Request(curve="[0,0]")], "5077a1\n[0,0]\n"):
            answer, failure = client.predict_batch(body, models=["none"])
            self.assertEqual((answer.rank.value, failure.error.code.value), (3, "singular_curve"))

    def test_fractions_and_points(self):
        answer = client.predict({"curve": [0, 0, 0, -1, Fraction(1, 4)], "points": [[0, Fraction(1, 2)]], "certify": True})
        self.assertEqual((answer.conductor, answer.rank.basis.value, len(answer.rank.points)), ("37", "bounds", 1))

    def test_a_search(self):
        *_, winner, last = client.search_family({"family": "y^2 = x^3 - x + t^2", "numerators": "1..20", "max_prime": 500, "top": 1, "certify": True})
        self.assertEqual((winner.rank.value, last.stage.value), (client.predict({"curve": winner.curve}).rank.value, "finished"))

    def test_series_and_models(self):
        self.assertEqual(client.traces({"curve": "37a1", "max_prime": 7}).ap, [-2, -3, -2, -1])
        self.assertEqual(client.explain_text("37a1", max_prime=5).running_sum.bounds, [2, 3, 4, 5])
        cards = [client.get_model(model.name) for model in client.list_models().models]
        self.assertEqual(hashlib.sha256(client.get_model_onnx(cards[0].name)).hexdigest(), cards[0].sha256)

    def test_a_wrong_token(self):
        self.assert_refused("unauthorized", Client(os.environ["ROOTNUM_TEST_URL"], "wrong").list_models)
