package cli

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/crosswire-tui/crosswire/trace/format"
)

// mapsDirectory holds the user's own maps. It is empty where the system has no place for configuration.
func mapsDirectory() string {
	config, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(config, "crosswire", "maps")
}

// savedMaps loads them all. A mistake in one is an error, or its logs might be taken for another format's.
func savedMaps() (*format.Maps, error) {
	saved, directory := new(format.Maps), mapsDirectory()
	names, _ := fs.Glob(os.DirFS(directory), "*.map") // It fails only for a bad pattern.
	for _, name := range names {
		path := filepath.Join(directory, name)
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		if err := saved.Load(path, string(text)); err != nil {
			return nil, err
		}
	}
	return saved, nil
}
