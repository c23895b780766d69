package field

import (
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// WrapperTime is RecordTime, with the names that log stores and their exports use.
func WrapperTime(record tape.Value) trace.Time {
	if at := RecordTime(record); at != 0 {
		return at
	}
	for key, value := range record.Members() {
		switch key {
		case "Timestamp", "Time", "Date", "date", "datetime", "asctime", "_time", "_timestamp", "TimeGenerated", "tsNs", "__REALTIME_TIMESTAMP":
			if at := Time(value); at != 0 {
				return at
			}
		}
	}
	return 0
}

// Stamp is the time that a record is ordered by: when it was written, or else when what it tells of ended or began.
func Stamp(record tape.Value) trace.Time {
	if at := WrapperTime(record); at != 0 {
		return at
	}
	var start trace.Time
	for key, value := range record.Members() {
		switch key {
		case "completed_at", "finished_at", "ended_at":
			if at := Time(value); at != 0 {
				return at
			}
		case "started_at":
			start = Time(value)
		}
	}
	return start
}
