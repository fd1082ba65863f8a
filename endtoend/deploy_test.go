package endtoend

import (
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/rootnum/rootnum/internal/testenv"
	"github.com/rootnum/rootnum/trainer"
)

// host is a workplace that stands in for the machine of an example in deploy. It has
// none of the test's environment, and the example's absolute paths lead into it.
type host struct{ *workplace }

func newHost(t *testing.T) host {
	h := host{newWorkplace(t)}
	h.environment = []string{"PATH=" + h.path("bin") + ":/usr/bin:/bin", "ROOTNUM_ADDR=" + anyPort, "ROOTNUM_ONNXRUNTIME=" + onnxRuntime(h.workplace)}
	return h
}

// onnxRuntime returns the library that rootnum uses here, so that it is not fetched again.
func onnxRuntime(w *workplace) string {
	if path := os.Getenv("ROOTNUM_ONNXRUNTIME"); path != "" {
		return path
	}
	w.run("predict", "37a1", "--store", "none")
	cache, err := os.UserCacheDir()
	check(w.t, err)
	paths, _ := filepath.Glob(filepath.Join(cache, "rootnum", "onnxruntime-*", "libonnxruntime*"))
	if len(paths) == 0 {
		w.t.Fatal("rootnum ran, and its cache has no ONNX Runtime")
	}
	return paths[len(paths)-1]
}

func (h host) example(path string) string {
	return strings.NewReplacer("/usr/local/bin", h.path("bin"), "/var/lib/rootnum", h.dir, "/var/cache/rootnum", h.path("cache"), "/etc/rootnum", h.path("etc")).
		Replace(read(h.t, filepath.Join("..", path)))
}

// lines returns what follows a prefix on the lines that have it.
func lines(text, prefix string) (rests []string) {
	for _, match := range regexp.MustCompile(`(?m)^`+prefix+`(.*)$`).FindAllStringSubmatch(text, -1) {
		rests = append(rests, match[1])
	}
	return rests
}

// retrain runs a scheduler's command on the example recipe, cut down so that it is
// quick and is rejected, and then on a broken one.
func (h host) retrain(succeeds func() bool) {
	h.write("etc/retrain.yaml", h.example("deploy/retrain.yaml")+"  small: {max_conductor: 600, band_rows: 50}\n  training: {epochs: 1, restarts: 0, rate: 1e-6}\n")
	if !succeeds() {
		h.t.Error("a rejection counts as a failure")
	}
	if result := resultOf(h.t, read(h.t, h.path("last-run.json"))); result.Outcome != trainer.Rejected {
		h.t.Errorf("got %+v", result)
	}
	if _, err := os.Stat(h.path("models", "cnn-d2-root-full-f3")); err != nil {
		h.t.Errorf("the candidate is not in the server's store: %v", err)
	}
	h.write("etc/retrain.yaml", h.example("deploy/retrain.yaml")+"  data: missing.csv\n")
	if succeeds() {
		h.t.Error("a failure counts as a success")
	}
}

func TestCron(t *testing.T) {
	h := newHost(t)
	table := h.example("deploy/cron/rootnum")
	h.environment = append(h.environment, regexp.MustCompile(`(?m)^[A-Z_]+=.*$`).FindAllString(table, -1)...)
	h.retrain(func() bool {
		p := h.launch("/bin/sh", "-c", lines(table, `(?:[\d*]+ ){5}rootnum `)[0])
		succeeded := p.status() == 0
		if mail := p.stdout.String() + p.stderr.String(); succeeded != (mail == "") {
			t.Errorf("status %d, and cron would mail %q", p.status(), mail)
		}
		return succeeded
	})
}

func TestSystemd(t *testing.T) {
	h := newHost(t)
	units := map[string]string{}
	for _, name := range []string{"rootnum.service", "rootnum-retrain.service", "rootnum-retrain.timer"} {
		units[name] = h.example("deploy/systemd/" + name)
		h.write(name, units[name])
	}
	start := func(name string) *process {
		h.environment = append(h.environment, strings.Fields(lines(units[name], "Environment=")[0])...)
		words := strings.Fields(lines(units[name], "ExecStart=")[0])
		return h.launch(words[0], words[1:]...)
	}
	h.retrain(func() bool {
		status := start("rootnum-retrain.service").status()
		return status == 0 || strconv.Itoa(status) == lines(units["rootnum-retrain.service"], "SuccessExitStatus=")[0]
	})
	start("rootnum.service").listening().stop()

	analyze := testenv.Program(t, "systemd-analyze")
	// It only warns of an unknown key.
	p := h.launch(analyze, "verify", "./rootnum.service", "./rootnum-retrain.service", "./rootnum-retrain.timer")
	if p.succeed(); strings.Contains(p.stderr.String(), "rootnum") {
		t.Error(&p.stderr)
	}
}

type probe struct {
	HTTPGet struct{ Path string } `yaml:"httpGet"`
}

type container struct {
	Command, Args []string
	Env           []struct{ Name string }
	Startup       probe `yaml:"startupProbe"`
	Readiness     probe `yaml:"readinessProbe"`
	Liveness      probe `yaml:"livenessProbe"`
}

// manifest is a Deployment, Job or CronJob.
type manifest struct {
	Spec struct {
		Completions int
		Template    struct {
			Spec struct{ Containers []container }
		}
		JobTemplate *manifest `yaml:"jobTemplate"`
	}
}

func (m manifest) container() container {
	if m.Spec.JobTemplate != nil {
		return m.Spec.JobTemplate.container()
	}
	return m.Spec.Template.Spec.Containers[0]
}

// newPod is a host with the Dockerfile's variables, but for where it listens and finds its library.
func newPod(t *testing.T) host {
	h := newHost(t)
	h.environment = append(lines(h.example("Dockerfile"), "ENV "), h.environment...)
	return h
}

// manifests reads a file, with each old text replaced by the new that follows it.
func (h host) manifests(name string, oldNew ...string) (all []manifest) {
	for decoder := yaml.NewDecoder(strings.NewReader(strings.NewReplacer(oldNew...).Replace(h.example("deploy/kubernetes/" + name)))); ; {
		var m manifest
		err := decoder.Decode(&m)
		if errors.Is(err, io.EOF) {
			return all
		}
		check(h.t, err)
		all = append(all, m)
	}
}

func (h host) startPod(m manifest, index int) *process {
	c := m.container()
	return h.launch("/usr/bin/env", append(append([]string{"JOB_COMPLETION_INDEX=" + strconv.Itoa(index)}, c.Command...), c.Args...)...)
}

func TestKubernetesServerAndCronJob(t *testing.T) {
	h := newPod(t)
	h.retrain(func() bool { return h.startPod(h.manifests("retrain.yaml")[0], 0).status() == 0 })
	deployment := h.manifests("serve.yaml")[0]
	for _, variable := range deployment.container().Env {
		h.environment = append(h.environment, variable.Name+"=secret") // which probes do not have
	}
	s, c := h.startPod(deployment, 0).listening(), deployment.container()
	for _, p := range []probe{c.Startup, c.Readiness, c.Liveness} {
		s.get(p.HTTPGet.Path)
	}
	response, err := http.Get(s.url + "/v1/models")
	check(t, err)
	check(t, response.Body.Close())
	if response.StatusCode != http.StatusUnauthorized {
		t.Errorf("with no token, got %s", response.Status)
	}
	s.stop()
}

// Status 2 also keeps systemd from restarting it.
func TestTheImageDoesNotServeUnlessToldWhom(t *testing.T) {
	h := newHost(t)
	h.environment = append(h.environment, lines(h.example("Dockerfile"), "ENV ")...)
	if p := h.start("serve"); p.status() != 2 || !strings.Contains(p.stderr.String(), "ROOTNUM_TOKENS") {
		t.Errorf("got status %d: %s", p.status(), &p.stderr)
	}
}

func TestKubernetesJobsMergeToASingleRun(t *testing.T) {
	smaller := []string{"--min 1e12 --max 1.1e12 --curves 100000", "--min 1e6 --max 2e6 --curves 50", "--parallel 4", "--parallel 4 --recipe recipes.yaml"}
	for _, job := range []struct{ name, result, single string }{
		{"dataset", "window.parquet", "rootnum dataset window " + smaller[1] + " --out single.parquet; cat single.parquet"},
		{"predict", "answers.jsonl", "rootnum predict --file curves.txt --format jsonl || [ $? = 4 ]"},
		{"search", "high-10.yaml", "rootnum search large-high-10 " + smaller[3] + " --journal single"},
	} {
		t.Run(job.name, func(t *testing.T) {
			h := newPod(t)
			h.write("curves.txt", strings.Repeat("11a1\n37a1\n[0,0]\n389a1\n[x^2+x,x^3+1]\n", 2))
			manifests := h.manifests("jobs/"+job.name+".yaml", smaller...)
			var pods []*process
			for index := range manifests[0].Spec.Completions {
				pods = append(pods, h.startPod(manifests[0], index))
			}
			for _, pod := range pods {
				pod.succeed()
			}
			h.startPod(manifests[1], 0).succeed()
			if read(t, h.path(job.result)) != h.launch("/bin/sh", "-ec", job.single).succeed() {
				t.Errorf("%s is not what a single run writes", job.result)
			}
		})
	}
}
