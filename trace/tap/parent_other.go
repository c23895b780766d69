//go:build unix && !linux

package tap

import "syscall"

func endWithParent(*syscall.SysProcAttr) {}
