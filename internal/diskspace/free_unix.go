//go:build unix

// Package diskspace tells how much room a disk has.
package diskspace

import "syscall"

// Free is the space on a folder's disk that an ordinary user may fill.
func Free(dir string) (int64, error) {
	var disk syscall.Statfs_t
	err := syscall.Statfs(dir, &disk)
	return int64(disk.Bavail * uint64(disk.Bsize)), err
}
