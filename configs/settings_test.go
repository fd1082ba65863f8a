package configs

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/spf13/pflag"
)

func loadSettings(t *testing.T, yaml string, args ...string) (*Settings, error) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "settings")
	if err := os.WriteFile(file, []byte(yaml), 0o666); err != nil {
		t.Fatal(err)
	}
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.String("addr", "unused", "")
	if err := flags.Parse(args); err != nil {
		t.Fatal(err)
	}
	return Load(file, flags)
}

func TestSettingsPrecedence(t *testing.T) {
	want := func(addr, yaml string, args ...string) {
		t.Helper()
		if s, err := loadSettings(t, yaml, args...); err != nil || s.Addr != addr {
			t.Errorf("got %+v, %v; want address %s", s, err, addr)
		}
	}
	want("127.0.0.1:8080", "")
	want("file:1", "addr: file:1")
	t.Setenv("ROOTNUM_ADDR", "variable:1")
	want("variable:1", "addr: file:1")
	want("flag:1", "addr: file:1", "--addr", "flag:1")
}

func TestNestedSettingsAndLists(t *testing.T) {
	t.Setenv("ROOTNUM_TOKENS", "one,two")
	t.Setenv("ROOTNUM_SERVER_QUEUE_TIMEOUT", "3s")
	s, err := loadSettings(t, "server:\n  queue: 7\nbudget:\n  analytic: 0.5\n")
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(s.Tokens, []string{"one", "two"}) || s.Server.QueueTimeout != 3*time.Second ||
		s.Server.Queue != 7 || s.Server.RequestTimeout != time.Minute || s.Budget.Analytic != 0.5 {
		t.Errorf("got %+v", s)
	}
}

func TestValuesAreReadAsTyped(t *testing.T) {
	for _, token := range []string{"0123456701", "0x1F", "0o17", "1e5", "1_000", "1.50", "+12", "123456789012345678901234567890", "true", "no", ".inf", "2027-01-04"} {
		for _, form := range []string{"tokens: [%s]", "tokens:\n  - %s", "tokens: %s"} {
			s, err := loadSettings(t, fmt.Sprintf(form+"\nstore: %[1]s", token))
			if err != nil || !slices.Equal(s.Tokens, []string{token}) || s.Store != token {
				t.Errorf("%s in %q: got %+v, %v", token, form, s, err)
			}
		}
	}
	t.Setenv("ROOTNUM_SERVER_WORKERS", "010")
	s, err := loadSettings(t, "server: {queue: 0100, open: true}\nlimits: {max_prime: 1e9, traces: 1_000}\ntokens:")
	if err != nil || s.Server.Workers != 10 || s.Server.Queue != 100 || !s.Server.Open || s.Limits.MaxPrime != 1e9 || s.Limits.Traces != 1000 || len(s.Tokens) > 0 {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestABadSettingIsNamed(t *testing.T) {
	for yaml, name := range map[string]string{
		"adr: x:1":                        "adr",
		"server: {queu: 1}":               "server.queu",
		"server: {queue: many}":           "queue",
		"server: {request_timeout: 30}":   "server.request_timeout",
		"server: {request_timeout: soon}": "request_timeout",
		"limits: {body_bytes: -1}":        "limits.body_bytes",
		"log: {level: loud}":              "log.level",
		"server: {queue: 1.5}":            "server.queue",
		"server: {open: maybe}":           "server.open",
		"tokens: !secret":                 "quotes",
		"tokens: &secret":                 "quotes",
		"tokens: [null]":                  "tokens",
		"addr: 8080":                      "addr",
		`tokens: [""]`:                    "tokens",
	} {
		if _, err := loadSettings(t, yaml); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: got %v", yaml, err)
		}
	}
	t.Setenv("ROOTNUM_TOKEN", "secret")
	if _, err := loadSettings(t, ""); err == nil || !strings.Contains(err.Error(), "ROOTNUM_TOKEN") {
		t.Errorf("a misspelt variable: got %v", err)
	}
}
