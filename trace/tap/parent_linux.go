package tap

import "syscall"

// endWithParent covers the one signal that cannot be passed on, which kills this process.
func endWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
