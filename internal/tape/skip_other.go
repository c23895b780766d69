//go:build !amd64 || purego

package tape

// skipPlain moves on inside a string, past nothing that is invalid or ends it. It may stop early.
func skipPlain(text string, at int) (stop int, escaped bool) { return nextSpecial(text, at), false }
