package api

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/rootnum/rootnum/configs"
	"github.com/rootnum/rootnum/engine/problem"
)

func TestBadRequestsGetTheirCodes(t *testing.T) {
	s := startServer(t, func(settings *configs.Settings) {
		settings.Limits.BodyBytes, settings.Limits.BatchItems = 1<<17, 2
	})
	for _, c := range []struct {
		path, body string
		status     int
		code       problem.Code
	}{
		{"/v1/predict", ``, 400, problem.MalformedInput},
		{"/v1/predict", `{"curve": "11a1", "modles": []}`, 400, problem.MalformedInput},
		{"/v1/predict", `{"curve": "y^2 = x^3 +"}`, 400, problem.MalformedInput},
		{"/v1/predict", `{"curve": "[1.23457E+18, 1]"}`, 400, problem.RoundedNumber},
		{"/v1/predict", `{"curve": "11a1", "effort": 0}`, 400, problem.MalformedInput},
		{"/v1/predict?character=-3", `{"curve": "11a1"}`, 400, problem.InvalidRequest},
		{"/v1/predict/batch", `[{"curve": "11a1"},]`, 400, problem.InvalidRequest},
		{"/v1/predict", `{"curve": "11a1", "character": 3}`, 400, problem.InvalidRequest},
		{"/v1/predict", `{"curve": "11a1", "effort": 99}`, 400, problem.InvalidRequest},
		{"/v1/predict", `{"curve": "11a1", "sums": ["s9"]}`, 400, problem.InvalidRequest},
		{"/v1/predict", `{"curve": "[-3,2]"}`, 422, problem.SingularCurve},
		{"/v1/predict", `{"curve": "11z1"}`, 422, problem.UnknownLabel},
		{"/v1/predict", `{"curve": "11a1", "models": ["oracle"]}`, 422, problem.UnknownModel},
		{"/v1/predict", `{"curve": "11a1", "conductor": 121}`, 422, problem.ConductorMismatch},
		{"/v1/predict", `{"curve": "[x^2+x, x^3+1]", "conductor": 83}`, 422, problem.ConductorMismatch},
		{"/v1/predict", `{"lfunction": {"degree": 2, "conductor": 37, "ap": [3]}}`, 422, problem.InvalidLFunction},
		{"/v1/predict", `{"curve": "11a1", "max_prime": 100000001}`, 422, problem.LimitExceeded},
		{"/v1/predict", `{"curve": "y^2 = x^999999999"}`, 422, problem.LimitExceeded},
		{"/v1/predict", `{"curve": "[1000003,1]", "models": ["cnn-d2-root-full-f3"]}`, 422, problem.LimitExceeded},
		{"/v1/predict", `{"curve": "` + strings.Repeat("1", 1<<17) + `"}`, 413, problem.BodyTooLarge},
		{"/v1/predict/batch", `[{}, {}, {}]`, 422, problem.LimitExceeded},
		{"/v1/predict/batch", `{"curve": "11a1"}`, 400, problem.InvalidRequest},
		{"/v1/traces", `{"curve": "11a1"}`, 400, problem.InvalidRequest},
		{"/v1/traces", `{"curve": "11a1", "max_prime": 1000000000000}`, 422, problem.LimitExceeded},
		{"/v1/traces", `{"curve": "[x^2+x, x^3+1]", "max_prime": 10000000}`, 422, problem.LimitExceeded},
		{"/v1/features", `{"curve": "[1000003,1]"}`, 422, problem.LimitExceeded},
		{"/v1/models", ``, 405, problem.MethodNotAllowed},
		{"/v2/predict", ``, 404, problem.NotFound},
	} {
		t.Run(fmt.Sprintf("%s %.50s", c.path, c.body), func(t *testing.T) {
			s.send(http.MethodPost, c.path, c.body, "Content-Type", "application/json").wantProblem(t, c.status, c.code)
		})
	}
}

func TestAPlusSignInTheURLKeepsItsMeaning(t *testing.T) {
	s := startServer(t)
	for _, query := range []string{"curve=y^2=x^3-x+1", url.Values{"curve": {"y^2 = x^3 - x + 1"}}.Encode(), "curve=[-1,+1]"} {
		r := s.send(http.MethodGet, "/v1/predict?"+query, "")
		if got := decode[map[string]any](t, r.body)["conductor"]; got != "92" {
			t.Errorf("%s: conductor %v in %s", query, got, r.body)
		}
	}
}

// Windows saves JSON so, and curl sends the file as it is.
func TestABodyMayHaveAByteOrderMark(t *testing.T) {
	s := startServer(t)
	for path, body := range map[string]string{"/v1/predict": `{"curve": "37a1"}`, "/v1/predict/batch": `[{"curve": "37a1"}]`} {
		for _, marked := range []string{"\ufeff" + body, "\xfe\xff\x00" + strings.Join(strings.Split(body, ""), "\x00")} {
			if r := s.send(http.MethodPost, path, marked, "Content-Type", "application/json"); !strings.Contains(string(r.body), `"conductor":"37"`) {
				t.Errorf("%s, %q: got %s", path, marked, r.body)
			}
		}
	}
}

func TestTokens(t *testing.T) {
	s := startServer(t, func(settings *configs.Settings) { settings.Tokens = []string{"one", "two"} })
	for _, header := range []string{"", "Bearer", "Bearer three", "Basic two", "two"} {
		for _, path := range []string{"/v1/models", "/metrics"} {
			s.send(http.MethodGet, path, "", "Authorization", header).wantProblem(t, 401, problem.Unauthorized)
		}
	}
	if r := s.send(http.MethodGet, "/v1/models", "", "Authorization", "bearer two"); r.StatusCode != http.StatusOK {
		t.Errorf("a good token got %d", r.StatusCode)
	}
	if r := s.send(http.MethodGet, "/readyz", ""); r.StatusCode != http.StatusOK {
		t.Errorf("a probe with no token got %d", r.StatusCode)
	}
}

func TestAStalledBodyTimesOut(t *testing.T) {
	s := startServer(t, func(settings *configs.Settings) { settings.Server.ReadTimeout = 300 * time.Millisecond })
	for _, path := range []string{"/v1/predict", "/v1/predict/batch"} {
		connection, err := net.Dial("tcp", strings.TrimPrefix(s.url, "http://"))
		check(t, err)
		fmt.Fprintf(connection, "POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n\r\n", path)
		response, err := http.ReadResponse(bufio.NewReader(connection), nil)
		check(t, err)
		if response.StatusCode != http.StatusRequestTimeout {
			t.Errorf("%s: got %d", path, response.StatusCode)
		}
		connection.Close()
	}
}

func TestMetricsHaveEachStage(t *testing.T) {
	s := startServer(t)
	s.send(http.MethodGet, "/v1/predict?curve=37a1", "")
	text := string(s.send(http.MethodGet, "/metrics", "").body)
	for _, stage := range []string{"parse", "conductor", "traces", "series", "sums", "model"} {
		if !strings.Contains(text, `rootnum_stage_duration_seconds_count{stage="`+stage+`"}`) {
			t.Errorf("no histogram for %s", stage)
		}
	}
	if !strings.Contains(text, `rootnum_request_duration_seconds_count{route="/v1/predict",status="200"} 1`) {
		t.Error("the request was not counted")
	}
}
