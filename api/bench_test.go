package api

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/configs"
)

// BenchmarkRequest sends one small curve at a time down one connection, with the log on.
func BenchmarkRequest(b *testing.B) {
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(io.Discard, nil)))
	const body = `{"curve": "[0,0,1,-1,0]", "models": ["none"]}`
	s := startServer(b)
	for name, request := range map[string]string{
		"GET":  "GET /v1/predict?curve=[0,0,1,-1,0]&models=none HTTP/1.1\r\nHost: localhost\r\n\r\n",
		"POST": fmt.Sprintf("POST /v1/predict HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s", len(body), body),
	} {
		b.Run(name, func(b *testing.B) {
			connection, err := net.Dial("tcp", strings.TrimPrefix(s.url, "http://"))
			check(b, err)
			defer connection.Close()
			replies := bufio.NewReader(connection)
			b.ReportAllocs()
			for b.Loop() {
				fmt.Fprint(connection, request)
				response, err := http.ReadResponse(replies, nil)
				check(b, err)
				if _, err := io.Copy(io.Discard, response.Body); err != nil || response.StatusCode != http.StatusOK {
					b.Fatal(response.Status, err)
				}
			}
		})
	}
}

func BenchmarkStream(b *testing.B) {
	const rows = 20_000
	var curves strings.Builder
	for i := range rows {
		fmt.Fprintf(&curves, "[0,0,1,%d,%d]\n", i%100-50, i/100+1)
	}
	s := startServer(b, func(settings *configs.Settings) { settings.Budget.Analytic = 0 })
	for b.Loop() {
		response, err := http.Post(s.url+"/v1/predict/batch?models=none", "text/plain", strings.NewReader(curves.String()))
		check(b, err)
		_, err = io.Copy(io.Discard, response.Body)
		check(b, errors.Join(err, response.Body.Close()))
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*rows), "ns/row")
}
