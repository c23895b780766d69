package source

import (
	"fmt"
	"io/fs"
)

// Problem is something wrong with an input.
type Problem struct {
	Source string
	Line   int // zero when it concerns the whole input
	Cause  string
	// Advice says what might help. It is for an input that was named, not for one among thousands.
	Advice string
	// Minor marks what is worth telling but hid nothing from the judge.
	Minor bool
	// NotALog marks an input in which no log was found.
	NotALog bool
	// Repeats counts the records that were delivered twice and read once, if that is what it tells of.
	Repeats int
}

func (p Problem) Error() string {
	if p.Line == 0 {
		return fmt.Sprintf("%s: %s", p.Source, p.Cause)
	}
	return fmt.Sprintf("%s:%d: %s", p.Source, p.Line, p.Cause)
}

// describe drops the operation and path, which a Problem says better.
func describe(err error) string {
	if pathError, ok := err.(*fs.PathError); ok { //nolint:errorlint // One that is wrapped concerns another file.
		return pathError.Err.Error()
	}
	return err.Error()
}
