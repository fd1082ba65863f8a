package api

import (
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rootnum/rootnum/configs"
	"github.com/rootnum/rootnum/engine/problem"
)

// The browser's part is tested in web/browsertest.
func TestPagesAndAllThatTheyLoadNeedNoToken(t *testing.T) {
	s := startServer(t, func(settings *configs.Settings) { settings.Tokens = []string{"a-token-for-this-test-alone"} })
	reference := regexp.MustCompile(`(?:"assets/|from "\./)([\w.-]+)"`)
	types := map[string]string{"": "text/html", ".js": "javascript", ".css": "text/css", ".svg": "image/svg"}
	seen := map[string]bool{}
	for queue := []string{"/", "/docs"}; len(queue) > 0; queue = queue[1:] {
		path := queue[0]
		r := s.send(http.MethodGet, path, "")
		if r.StatusCode != http.StatusOK || !strings.Contains(r.Header.Get("Content-Type"), types[filepath.Ext(path)]) ||
			!strings.HasPrefix(r.Header.Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s: got %d %v", path, r.StatusCode, r.Header)
		}
		if again := s.send(http.MethodGet, path, "", "If-None-Match", r.Header.Get("ETag")); again.StatusCode != http.StatusNotModified {
			t.Errorf("%s: asked again, got %d", path, again.StatusCode)
		}
		for _, match := range reference.FindAllStringSubmatch(string(r.body), -1) {
			if !seen[match[1]] {
				seen[match[1]], queue = true, append(queue, "/assets/"+match[1])
			}
		}
	}
	files, err := os.ReadDir("web/static")
	check(t, err)
	for _, file := range files {
		if !seen[file.Name()] && filepath.Ext(file.Name()) != ".html" {
			t.Errorf("nothing loads %s", file.Name())
		}
	}
	s.send(http.MethodGet, "/assets/absent.js", "").wantProblem(t, 404, problem.NotFound)
	s.send(http.MethodPost, "/v1/explain", `{"curve": "37a1"}`).wantProblem(t, 401, problem.Unauthorized)
}
