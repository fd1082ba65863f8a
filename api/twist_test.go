package api

import (
	"bytes"
	"net/http"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/configs"
	"github.com/rootnum/rootnum/engine/problem"
)

func TestRangesOfTwistsStreamWithinTheirLimit(t *testing.T) {
	s := startServer(t, func(settings *configs.Settings) { settings.Limits.Twists = 20 })
	r := s.send(http.MethodPost, "/v1/predict/batch?twist=-4..5", "11a1\n37a1\n")
	if bytes.Count(r.body, []byte(`"twist":`)) != 8 || !strings.HasPrefix(r.Trailer.Get("Rootnum-Ranks"), "8 twists: ") {
		t.Errorf("%s%v", r.body, r.Trailer)
	}
	s.send(http.MethodPost, "/v1/predict/batch", `{"curve": "11a1", "twist": "1..21"}`).wantProblem(t, http.StatusUnprocessableEntity, problem.LimitExceeded)
	s.send(http.MethodPost, "/v1/predict", `{"curve": "11a1", "twist": "1..5"}`).wantProblem(t, http.StatusBadRequest, problem.MalformedInput)
}
