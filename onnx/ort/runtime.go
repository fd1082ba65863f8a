package ort

import (
	"errors"
	"fmt"
	"os"
	"sync"

	onnxruntime "github.com/yalue/onnxruntime_go"
)

// ErrUnavailable reports that the runtime could not be found or loaded.
var ErrUnavailable = errors.New("ONNX Runtime is unavailable")

// A process can hold only one runtime, so its state is global.
var environment struct {
	sync.Mutex
	library string
	started bool
	err     error
}

// UseLibrary names the runtime's shared library, and must come before Start.
// The default is ROOTNUM_ONNXRUNTIME, then a copy beside the program, and then the user's cache.
func UseLibrary(path string) {
	environment.Lock()
	defer environment.Unlock()
	environment.library = path
}

// Start loads the runtime, once. NewSession calls it when needed.
func Start() error {
	environment.Lock()
	defer environment.Unlock()
	if !environment.started {
		environment.started = true
		if err := load(environment.library); err != nil {
			environment.err = fmt.Errorf("%w: %w", ErrUnavailable, err)
		}
	}
	return environment.err
}

func load(library string) (err error) {
	if library == "" {
		library = os.Getenv("ROOTNUM_ONNXRUNTIME")
	}
	if library == "" {
		if library, err = findLibrary(); err != nil {
			return err
		}
	}
	// Newer runtimes report usage unless this is set before they load.
	if err := os.Setenv("ORT_DISABLE_TELEMETRY", "1"); err != nil {
		return err
	}
	onnxruntime.SetSharedLibraryPath(library)
	if err := onnxruntime.InitializeEnvironment(onnxruntime.WithLogLevelFatal()); err != nil {
		return fmt.Errorf("loading %s: %w", library, err)
	}
	return onnxruntime.DisableTelemetry()
}
