package api

import (
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

type metrics struct {
	registry   *prometheus.Registry
	requests   *prometheus.HistogramVec
	stages     *prometheus.HistogramVec
	refused    prometheus.Gauge
	overstayed prometheus.Counter
	// byStage keeps each of stages, since finding one by its label costs more than observing.
	byStage sync.Map
}

func newMetrics() *metrics {
	buckets := prometheus.ExponentialBuckets(10e-6, 4, 12) // 10 us to 42 s
	m := &metrics{
		registry: prometheus.NewRegistry(),
		requests: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "rootnum_request_duration_seconds", Help: "Time to answer an HTTP request.", Buckets: buckets,
		}, []string{"route", "status"}),
		stages: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "rootnum_stage_duration_seconds", Help: "Time spent in each stage of an answer.", Buckets: buckets,
		}, []string{"stage"}),
		refused: prometheus.NewGauge(prometheus.GaugeOpts{
			Name: "rootnum_models_refused", Help: "Models whose promoted version failed its checks and is not serving.",
		}),
		overstayed: prometheus.NewCounter(prometheus.CounterOpts{
			Name: "rootnum_requests_restarted_total", Help: "Requests that were too slow for the light queue, and began again in the slow one.",
		}),
	}
	m.registry.MustRegister(m.requests, m.stages, m.refused, m.overstayed,
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return m
}

func (m *metrics) observeRequest(route string, status int, took time.Duration) {
	m.requests.WithLabelValues(route, strconv.Itoa(status)).Observe(took.Seconds())
}

func (m *metrics) observeStage(stage string, took time.Duration) {
	histogram, ok := m.byStage.Load(stage)
	if !ok {
		histogram = m.stages.WithLabelValues(stage)
		m.byStage.Store(stage, histogram)
	}
	histogram.(prometheus.Observer).Observe(took.Seconds())
}

func (m *metrics) watchQueue(q *queue) {
	gauge := func(name, help string, value func() float64) prometheus.Collector {
		return prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help, ConstLabels: prometheus.Labels{"queue": q.name}}, value)
	}
	m.registry.MustRegister(
		gauge("rootnum_requests_running", "Requests that hold a worker.", func() float64 { return float64(len(q.running)) }),
		gauge("rootnum_requests_waiting", "Requests that wait for a worker.", func() float64 { return float64(q.waiting.Load()) }))
}

func (m *metrics) handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}
