package capture

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"strings"
	"syscall"
)

const traceOptions = syscall.PTRACE_O_TRACEFORK | syscall.PTRACE_O_TRACEVFORK | syscall.PTRACE_O_TRACECLONE |
	syscall.PTRACE_O_TRACEEXEC | syscall.PTRACE_O_TRACEEXIT

// tracer follows every process of a build as a debugger would, so it sees a compiler under any path. A process stops
// only where it starts another, runs a program or ends.
type tracer struct {
	recorder *recorder
	started  map[int]bool // it has had the stop with which tracing begins
}

// trace runs the command to its end. What it leaves running is let go when the tracing thread ends.
func trace(command []string, r *recorder) (status syscall.WaitStatus, err error) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		runtime.LockOSThread() // only the thread that started a process may control it
		status, err = (&tracer{recorder: r, started: map[int]bool{}}).run(command)
	}()
	<-done
	return status, err
}

func (t *tracer) run(command []string) (syscall.WaitStatus, error) {
	build := exec.Command(command[0], command[1:]...)
	build.Stdin, build.Stdout, build.Stderr = os.Stdin, os.Stdout, os.Stderr
	build.SysProcAttr = &syscall.SysProcAttr{Ptrace: true}
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM)
	defer func() {
		signal.Stop(signals)
		close(signals)
	}()
	err := build.Start()
	if errors.Is(err, syscall.EPERM) {
		return 0, fmt.Errorf("cannot follow %s: ptrace is not allowed here, or xlate is itself being traced",
			command[0])
	}
	if err != nil {
		return 0, fmt.Errorf("cannot run %s: %w", command[0], errors.Unwrap(err))
	}
	go func() {
		for s := range signals {
			t.recorder.interrupted.Store(int32(s.(syscall.Signal)))
			_ = build.Process.Signal(s) // it may have ended
		}
	}()
	return t.follow(build.Process.Pid)
}

// A process may be killed at any moment, so a request that fails is no error.
func (t *tracer) follow(root int) (syscall.WaitStatus, error) {
	for {
		var status syscall.WaitStatus
		pid, err := syscall.Wait4(-1, &status, syscall.WALL, nil)
		switch {
		case errors.Is(err, syscall.EINTR):
		case err != nil:
			return 0, err
		case !status.Stopped() && pid == root:
			return status, nil
		case !status.Stopped():
			delete(t.started, pid)
		case !t.started[pid]:
			t.started[pid] = true
			if pid == root {
				_ = syscall.PtraceSetOptions(pid, traceOptions)
				t.executed(pid)
			}
			_ = syscall.PtraceCont(pid, 0)
		default:
			_ = syscall.PtraceCont(pid, int(t.stopped(pid, status)))
		}
	}
}

// stopped deals with a stop, and gives the signal to pass on.
func (t *tracer) stopped(pid int, status syscall.WaitStatus) syscall.Signal {
	switch status.TrapCause() {
	case syscall.PTRACE_EVENT_EXEC:
		t.executed(pid)
	case syscall.PTRACE_EVENT_EXIT:
		code, err := syscall.PtraceGetEventMsg(pid)
		t.recorder.ended(pid, err == nil && code == 0)
	case syscall.PTRACE_EVENT_FORK, syscall.PTRACE_EVENT_VFORK, syscall.PTRACE_EVENT_CLONE:
	default:
		return status.StopSignal()
	}
	return 0
}

func (t *tracer) executed(pid int) {
	folder := fmt.Sprintf("/proc/%d/", pid)
	line, _ := os.ReadFile(folder + "cmdline")
	p := &process{args: strings.Split(strings.TrimSuffix(string(line), "\x00"), "\x00")}
	p.dir, _ = os.Readlink(folder + "cwd")
	p.program, _ = os.Readlink(folder + "exe")
	stat, _ := os.ReadFile(folder + "stat")
	var state string
	_, _ = fmt.Sscan(string(stat[strings.LastIndexByte(string(stat), ')')+1:]), &state, &p.parent)
	t.recorder.began(pid, p)
}
