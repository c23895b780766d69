package field

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/internal/lazy"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// RecordTime reads the usual names for when a record was written.
func RecordTime(record tape.Value) trace.Time {
	for key, value := range record.Members() {
		switch key {
		case "timestamp", "time", "ts", "@timestamp", "created_at", "createdAt":
			if at := Time(value); at != 0 {
				return at
			}
		case "timestamp_ms", "time_ms", "ts_ms", "t_ms", "at_ms", "t_offset_ms", "offset_ms":
			return Milliseconds(value)
		}
	}
	return 0
}

var timeLayouts = []string{time.RFC3339Nano, "2006-01-02T15:04:05.999999999", "2006-01-02T15:04:05.999999999Z0700", "2006-01-02T15:04:05.999999999Z07"}

// Time reads a date and time, or a count since the epoch in the unit that
// its size implies. A time without a zone is taken as UTC.
func Time(v tape.Value) trace.Time {
	if !v.Exists() {
		return 0
	}
	return parseTime(v.Text())
}

func parseTime(text string) trace.Time {
	if len(text) >= len("2006-01-02T15:04:05") && text[4] == '-' {
		if text[10] == ' ' {
			text = text[:10] + "T" + strings.Replace(strings.TrimSuffix(text[11:], " UTC"), " ", "", 1)
		}
		for _, layout := range timeLayouts {
			if at, err := time.Parse(layout, text); err == nil && at.Unix() >= 0 && at.Unix() < math.MaxInt64/int64(time.Second) {
				return trace.Time(at.UnixNano())
			}
		}
		return 0
	}
	number, err := strconv.ParseFloat(text, 64)
	// A small number counts from some start in some unit, and neither can be told.
	if err != nil || !(number >= 1e8 && number < math.MaxInt64) {
		return 0
	}
	unit := int64(1)
	for number*float64(unit) < 1e17 {
		unit *= 1000
	}
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil && whole <= math.MaxInt64/unit {
		return trace.Time(whole * unit)
	}
	if micros := math.Round(number * float64(unit) / 1e3); micros < math.MaxInt64/1e3 {
		return trace.Time(micros) * 1e3
	}
	return 0
}

// Milliseconds reads a time that is known to be in milliseconds, from the epoch or from any start.
func Milliseconds(v tape.Value) trace.Time {
	number, ok := v.Float()
	if !ok || !(number >= 0 && number < 9e12) {
		return 0
	}
	// Zero means unknown, so a clock that starts at zero is moved by a nanosecond.
	at := trace.Time(math.Round(number*1e3)) * 1e3
	if number < 1e11 {
		at++
	}
	return at
}

// RecordDuration reads a duration whose name or value gives its unit.
func RecordDuration(record tape.Value) (time.Duration, bool) {
	for key, value := range record.Members() {
		if !namesDuration(key) {
			continue
		}
		if _, isNumber := value.Float(); !isNumber {
			if d, err := time.ParseDuration(strings.ReplaceAll(value.Str(), " ", "")); err == nil && d >= 0 {
				return d, true
			}
			continue
		}
		var unit time.Duration
		switch strings.ToLower(strings.TrimPrefix(trimDurationWord(key), "_")) {
		case "ms", "millis", "milliseconds":
			unit = time.Millisecond
		case "s", "sec", "secs", "seconds":
			unit = time.Second
		case "us", "micros":
			unit = time.Microsecond
		case "ns", "nanos":
			unit = time.Nanosecond
		}
		if d, ok := Duration(value, unit); ok {
			return d, true
		}
	}
	return 0, false
}

func namesDuration(key string) bool {
	return strings.HasPrefix(key, "duration") || strings.HasPrefix(key, "latency") || strings.HasPrefix(key, "elapsed") || strings.HasPrefix(key, "took")
}

func trimDurationWord(key string) string {
	for _, word := range []string{"duration", "latency", "elapsed", "took", "_time", "Time"} {
		key = strings.TrimPrefix(key, word)
	}
	return key
}

// Duration reads a number of some unit.
func Duration(v tape.Value, unit time.Duration) (time.Duration, bool) {
	number, ok := v.Float()
	nanos := number * float64(unit)
	if !ok || unit == 0 || !(nanos >= 0 && nanos < math.MaxInt64) {
		return 0, false
	}
	return time.Duration(math.Round(nanos)), true
}

// TimeBetween is how long after start the end came.
func TimeBetween(start, end trace.Time) time.Duration { return time.Duration(end - start) }

// PrefixTime finds a date and time in the text that a logger wrote before a record.
func PrefixTime(prefix string) trace.Time {
	const seconds = len("2006-01-02T15:04:05")
	for at := 0; at+seconds <= len(prefix); at++ {
		if text := prefix[at:]; text[4] == '-' && text[7] == '-' && text[13] == ':' {
			end := seconds
			for end < len(text) && strings.IndexByte("0123456789.,", text[end]) >= 0 {
				end++
			}
			return parseTime(strings.TrimRight(text[:end], ".,") + zoneAt(text[end:]))
		}
	}
	return 0
}

// zoneOffset matches only offsets that exist, so that a process ID after a dash is not taken for one.
var zoneOffset = lazy.Regexp(`^ ?([+-](?:0\d|1[0-4])(?::?(?:00|30|45))?)\b`)

// zoneAt is the UTC offset that text starts with, if any.
func zoneAt(text string) string {
	if !strings.ContainsAny(text[:min(len(text), 2)], "+-") {
		return ""
	}
	if match := zoneOffset.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}
