package local

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// claim opens path such that claimed reports true until every process that has the open file has closed it or ended.
// It shares reading and writing but not deletion, which is the access that claimed asks for.
func claim(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
}

func claimed(path string) (bool, error) {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return false, err
	}
	const shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	handle, err := windows.CreateFile(name, windows.DELETE, shareAll, nil, windows.OPEN_EXISTING, windows.FILE_ATTRIBUTE_NORMAL, 0)
	if errors.Is(err, windows.ERROR_SHARING_VIOLATION) {
		return true, nil
	}
	if err != nil {
		return false, err
	}
	return false, windows.CloseHandle(handle)
}

// detached gives the server a hidden console of its own, out of reach of the terminal's Ctrl-C and closing.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
}

// Java shuts down cleanly only on Ctrl-C, which a process can send only to the console that it is attached to.
// A helper does it, so that this process keeps its own console.
const sendCtrlC = `$k = Add-Type -Name Console -Namespace Kernel -PassThru -MemberDefinition '
[DllImport("kernel32.dll")] public static extern bool FreeConsole();
[DllImport("kernel32.dll")] public static extern bool AttachConsole(uint process);
[DllImport("kernel32.dll")] public static extern bool SetConsoleCtrlHandler(IntPtr handler, bool add);
[DllImport("kernel32.dll")] public static extern bool GenerateConsoleCtrlEvent(uint signal, uint group);'
if (-not ($k::FreeConsole() -and $k::AttachConsole(%d) -and
  $k::SetConsoleCtrlHandler([IntPtr]::Zero, $true) -and $k::GenerateConsoleCtrlEvent(0, 0))) { exit 1 }`

// terminate asks for a clean shutdown.
func terminate(pid int) error {
	cmd := exec.Command("powershell", "-NoProfile", "-NonInteractive", "-Command", fmt.Sprintf(sendCtrlC, pid))
	cmd.SysProcAttr = detached()
	return cmd.Run()
}
