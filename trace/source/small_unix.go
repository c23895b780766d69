//go:build unix

package source

import "syscall"

// readSmall reads a file of a known size in three system calls, where package os takes eight.
// It reports false for any surprise, which the usual way then deals with.
func readSmall(path string, size int64) (string, bool) {
	file, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC|syscall.O_NONBLOCK, 0)
	if err != nil {
		return "", false
	}
	defer syscall.Close(file)
	text := make([]byte, size+1)
	n, _ := syscall.Read(file, text)
	return frozen(text[:size]), int64(n) == size
}
