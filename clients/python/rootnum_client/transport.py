"""Sends the requests of the generated operations."""

import json
import numbers
import operator
from urllib.error import HTTPError
from urllib.parse import quote, urlencode
from urllib.request import Request, urlopen

from . import models


class ProblemError(Exception):
    """The server refused a request. Go by `code`; `problem` has the rest."""

    def __init__(self, problem: models.Problem):
        super().__init__(problem.detail)
        self.problem, self.code = problem, problem.code.value


def each(read):
    return lambda items: [read(item) for item in items]


def _as_json(value):
    if hasattr(value, "to_dict"):
        return value.to_dict()
    # A fraction prints exactly. Sage's and NumPy's integers are no ints, but convert exactly.
    if isinstance(value, numbers.Rational) and not isinstance(value, numbers.Integral):
        return str(value)
    return operator.index(value)


def _as_query(value):
    if isinstance(value, (list, tuple)):
        return ",".join(map(str, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


class Transport:
    """A body is a model, or a dict or list as JSON has it. Text or bytes are sent as a file."""

    def __init__(self, url="http://127.0.0.1:8080", token=None):
        self._url, self._token = url.rstrip("/"), token

    def _call(self, method, path, in_path, query, body, read):
        path = path.format_map({name: quote(value, safe="") for name, value in in_path.items()})
        query = urlencode({name: _as_query(value) for name, value in query.items() if value is not None}, quote_via=quote)
        request = Request(f"{self._url}{path}?{query}", method=method)
        if self._token:
            request.add_unredirected_header("Authorization", f"Bearer {self._token}")
        if isinstance(body, (str, bytes)):
            request.data = body.encode() if isinstance(body, str) else body
            request.add_header("Content-Type", "application/octet-stream")
        elif body is not None:
            request.data = json.dumps(body, default=_as_json).encode()
            request.add_header("Content-Type", "application/json")
        try:
            with urlopen(request) as response:
                reply = _decode(response)
        except HTTPError as error:
            if error.headers.get_content_type() != "application/problem+json":
                raise
            with error:
                raise ProblemError(models.Problem.from_dict(json.load(error))) from None
        return read(reply) if read else reply


def _decode(response):
    kind = response.headers.get_content_type()
    if kind == "application/json":
        return json.load(response)
    if kind == "application/x-ndjson":
        # A last item marked `fatal` says that the stream ended early.
        return [json.loads(line) for line in response]
    return response.read()
