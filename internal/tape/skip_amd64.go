//go:build !purego

package tape

// skipPlain moves on inside a string, past nothing that is invalid or ends it. It may stop early.
// JSON inside JSON has an escape every few bytes, so it passes the commonest without a branch for each.
//
//go:noescape
func skipPlain(text string, at int) (stop int, escaped bool)
