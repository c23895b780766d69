package format

import (
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// ReadWithin is Read with other limits on the open conversations.
func ReadWithin(limits engine.Limits, log *source.Log, options Options, hooks Hooks) {
	config, _ := options.config()
	config.Limits = limits
	engine.Read(log, config, engineSink{hookSink{hooks}})
}
