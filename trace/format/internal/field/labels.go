package field

import (
	"regexp"

	"github.com/crosswire-tui/crosswire/internal/tape"
)

// Labels finds what a record says of its run: the fields that usually tell, and all that is in its metadata.
func Labels(record tape.Value, note func(name, value string)) {
	for key, v := range record.Members() {
		switch key {
		case "provider", "model_provider", "app_version", "cli_version", "release", "service", "service_name", "tenant", "tenant_id",
			"host", "hostname", "env", "environment", "region", "deployment":
			noteLabels(key, v, 1, note)
		case "metadata", "labels", "tags", "resource", "resource_attributes":
			noteLabels("", v, 2, note)
		}
	}
}

// secretName keeps credentials, which gateways put in their metadata, out of reports.
var secretName = regexp.MustCompile(`(?i)key|token|secret|passw|credential|auth|cookie|headers`)

// noteLabels names what is within an object by its path, down to some depth.
func noteLabels(name string, v tape.Value, depth int, note func(name, value string)) {
	switch kind := v.Kind(); {
	case kind == tape.Object && depth > 0:
		for key, member := range v.Members() {
			if name != "" {
				key = name + "." + key
			}
			noteLabels(key, member, depth-1, note)
		}
	case kind == tape.Object || kind == tape.Array || !v.Exists() || secretName.MatchString(name):
	case kind == tape.String:
		note(name, v.Str())
	default:
		note(name, v.Raw())
	}
}
