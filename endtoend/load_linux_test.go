package endtoend

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rootnum/rootnum/internal/testenv"
)

// A cycle is a calm stretch, a burst of overload, and a pause in which memory is read.
const (
	cycleTime    = 20 * time.Second
	calmTime     = 15 * time.Second
	burstTime    = 2 * time.Second
	burstClients = 20
	// mostRequests bounds each client in each stretch.
	mostRequests = 400
)

// call is a request, with the status and some text of the reply that it should get.
type call struct {
	kind, path, body string
	status           int
	want             string
}

func randomCurve(size int64) string {
	return fmt.Sprintf("[0,0,1,%d,%d]", -rand.Int64N(size), rand.Int64N(size))
}

func lightCall() call {
	calls := []call{
		{"label", "/v1/predict?curve=5077a1", "", 200, `"rank":{"value":3,`},
		{"promoted", "/v1/predict?curve=37a1&models=" + tiny, "", 200, `"model":"tiny"`},
		{"curve", "/v1/predict", `{"curve": "` + randomCurve(100) + `"}`, 200, `"basis":"exact"`},
		{"degree 3", "/v1/predict", `{"curve": "389a1", "character": -3, "models": ["all"]}`, 200, `"conductor":"1167"`},
		{"genus 2", "/v1/predict", `{"curve": "[x^2+x, x^3+1]"}`, 200, `"conductor":"249"`},
		{"features", "/v1/features", `{"curve": "389a1"}`, 200, `"bins":64`},
		{"singular", "/v1/predict", `{"curve": "[0,0]"}`, 422, "singular_curve"},
		{"malformed", "/v1/predict", `{"curve": `, 400, "malformed_input"},
		{"ready", "/readyz", "", 200, "ready"},
	}
	return calls[rand.N(len(calls))]
}

func heavyCall() call {
	var rows []string
	for range 100 {
		rows = append(rows, `{"curve": "`+randomCurve(100)+`"}`)
	}
	rows = append(rows, `{"id": "last", "curve": "11a1"}`)
	calls := []call{
		{"traces", "/v1/traces", `{"curve": "` + randomCurve(1e9) + `", "max_prime": 1000000}`, 200, `"ap":[`},
		{"large curve", "/v1/predict", `{"curve": "` + randomCurve(1e6) + `", "effort": 6}`, 200, `"basis":"exact"`},
		{"long sum", "/v1/predict", `{"curve": "[x^2+x, x^3+1]", "max_prime": 30000, "sums": ["s3"]}`, 200, `"name":"s3"`},
		{"batch", "/v1/predict/batch", "[" + strings.Join(rows, ",") + "]", 200, `"id":"last"`},
		{"stream", "/v1/predict/batch", strings.Join(rows, "\n"), 200, `"id":"last"`},
	}
	return calls[rand.N(len(calls))]
}

type load struct {
	*server
	client http.Client
	mu     sync.Mutex
	tally  map[string]int
}

// send makes one call, and hangs up after patience if that is not 0. Only a heavy
// call may be turned away.
func (l *load) send(c call, heavy bool, patience time.Duration) {
	ctx, hangUp := context.WithCancel(l.t.Context())
	defer hangUp()
	if patience > 0 {
		defer time.AfterFunc(patience, hangUp).Stop()
	}
	method := http.MethodPost
	if c.body == "" {
		method = http.MethodGet
	}
	request, _ := http.NewRequestWithContext(ctx, method, l.url+c.path, strings.NewReader(c.body))
	if strings.HasPrefix(c.body, "[") {
		request.Header.Set("Content-Type", "application/json")
	}
	var body []byte
	response, err := l.client.Do(request)
	if err == nil {
		body, err = io.ReadAll(response.Body)
		response.Body.Close()
	}
	outcome := "answered"
	switch {
	case err != nil && ctx.Err() != nil:
		outcome = "hung up"
	case err != nil:
		l.t.Errorf("%s: %v", c.kind, err)
	case heavy && slices.Contains([]int{429, 503}, response.StatusCode) && response.Header.Get("Retry-After") != "":
		outcome = response.Status
	case response.StatusCode != c.status || !strings.Contains(string(body), c.want):
		l.t.Errorf("%s: %s %.300s", c.kind, response.Status, body)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.tally[map[bool]string{false: "light ", true: "heavy "}[heavy]+outcome]++
}

func repeat(duration, pause time.Duration, do func()) {
	for i, end := 0, time.Now().Add(duration); i < mostRequests && time.Now().Before(end); i++ {
		do()
		time.Sleep(pause)
	}
}

func (l *load) cycle() {
	var clients sync.WaitGroup
	clients.Go(func() { repeat(calmTime+burstTime, 40*time.Millisecond, func() { l.send(lightCall(), false, 0) }) })
	repeat(calmTime, time.Second, func() { l.send(heavyCall(), true, 0) })
	for i := range burstClients {
		clients.Go(func() {
			repeat(burstTime, 100*time.Millisecond, func() { l.send(heavyCall(), true, time.Duration(i%2)*rand.N(200*time.Millisecond)) })
		})
	}
	clients.Wait()
	l.client.CloseIdleConnections()
}

// metric adds up the series whose names and labels match a pattern.
func (s *server) metric(pattern string) (total float64) {
	for _, match := range regexp.MustCompile(`(?m)^`+pattern+` (\S+)$`).FindAllStringSubmatch(s.get("/metrics"), -1) {
		value, err := strconv.ParseFloat(match[1], 64)
		check(s.t, err)
		total += value
	}
	return total
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func TestTenMinutesOfMixedLoad(t *testing.T) {
	cycles := testenv.Long(t, 1, 30)
	w := newWorkplace(t)
	w.run(train("store", "cache", 0)...)
	w.environment = append(w.environment, "GOMAXPROCS=1", "ROOTNUM_SERVER_QUEUE=8", "ROOTNUM_SERVER_QUEUE_TIMEOUT=3s")
	l := &load{server: w.serve("store"), tally: map[string]int{}}
	l.client.Transport = &http.Transport{MaxIdleConnsPerHost: burstClients}

	samples, clock := map[string][]float64{}, time.NewTicker(cycleTime)
	defer clock.Stop()
	const memory = "process_resident_memory_bytes"
	for i := 0; i < cycles && !t.Failed(); i++ {
		var cycle sync.WaitGroup
		cycle.Go(l.cycle)
		// The promotions fall in the calm and in the burst.
		for j, pause := range []time.Duration{time.Second, calmTime - 2*time.Second} {
			time.Sleep(pause)
			l.awaitVersion(resultOf(t, w.run(train("store", "cache", 1+2*i+j, "--force", "--report", "-")...)).Candidate.Version)
		}
		cycle.Wait()
		<-clock.C
		eventually(t, "the queues empty", func() bool { return l.metric(`rootnum_requests_(?:running|waiting)\S*`) == 0 })
		for _, name := range []string{memory, "go_goroutines", "process_open_fds"} {
			samples[name] = append(samples[name], l.metric(name))
		}
	}
	t.Logf("%v; %v restarted; the server used %.0f s of CPU", l.tally, l.metric("rootnum_requests_restarted_total"), l.metric("process_cpu_seconds_total"))
	for name, values := range samples {
		t.Logf("%s: %.0f", name, values)
		// The first third warms the caches.
		if third := len(values) / 3; third > 0 && median(values[2*third:]) > 1.1*median(values[third:2*third])+3 {
			t.Errorf("%s grows", name)
		}
	}
	if faults := l.metric(`rootnum_request_duration_seconds_count\S*status="500"\S*`); faults > 0 || strings.Contains(l.stderr.String(), "level=ERROR") {
		t.Errorf("%v replies were 500, and the log has %q", faults, regexp.MustCompile(`level=ERROR.*`).FindAllString(l.stderr.String(), 5))
	}
	if l.tally["heavy 429 Too Many Requests"] == 0 || l.tally["heavy hung up"] == 0 {
		t.Error("the load was no overload")
	}
	l.stop()
}
