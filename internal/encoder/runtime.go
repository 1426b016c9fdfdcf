package encoder

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"

	"healthlex/internal/encoder/onnx"
	"healthlex/internal/progress"
	"healthlex/internal/whole"
)

// ONNX Runtime's Java package holds its C library for each platform.
const (
	runtimeVersion = "1.22.0"
	runtimeJar     = "onnxruntime-" + runtimeVersion + ".jar"
	runtimeSum     = "41bb3b51b6a2e489cd39f538d5a1c74e4333845ab1ccad63e752b6f19ebeee45"
	runtimeRemedy  = "HEALTHLEX_ENCODER_RUNTIME to ONNX Runtime's library (1.17 or later), or HEALTHLEX_ENCODER_MODEL to off"
)

var libraryInJar = map[string]string{
	"linux/amd64":   "linux-x64/libonnxruntime.so",
	"linux/arm64":   "linux-aarch64/libonnxruntime.so",
	"darwin/amd64":  "osx-x64/libonnxruntime.dylib",
	"darwin/arm64":  "osx-aarch64/libonnxruntime.dylib",
	"windows/amd64": "win-x64/onnxruntime.dll",
}

func openRuntime(ctx context.Context, opts Options) (*onnx.Runtime, error) {
	library, err := findRuntime(ctx, opts, runtime.GOOS+"/"+runtime.GOARCH)
	if err != nil {
		return nil, err
	}
	r, err := onnx.Open(library)
	if err != nil {
		return nil, fmt.Errorf("cannot load ONNX Runtime (%w). On Linux it needs glibc and libstdc++; else set %s", err, runtimeRemedy)
	}
	return r, nil
}

// findRuntime returns the path of the library, first fetching it if need be.
func findRuntime(ctx context.Context, opts Options, platform string) (string, error) {
	if opts.Runtime != "" {
		return opts.Runtime, nil
	}
	inJar, published := libraryInJar[platform]
	if !published {
		return "", fmt.Errorf("ONNX Runtime is not published for %s: set %s", platform, runtimeRemedy)
	}
	folder := filepath.Join(opts.Cache, "onnxruntime-"+runtimeVersion+"-"+path.Dir(inJar))
	err := fetchOnce(ctx, opts, folder, func(scratch string) error {
		opts.note("Fetching ONNX Runtime %s (MIT, 139 MB) with Maven, once, into %s", runtimeVersion, folder)
		jar := filepath.Join(scratch, runtimeJar)
		if err := runMaven(ctx, opts, scratch); err != nil {
			return err
		}
		if err := checkSum(jar, runtimeSum); err != nil {
			return err
		}
		return errors.Join(extract(jar, "ai/onnxruntime/native/"+inJar), os.Remove(jar))
	})
	if err != nil && ctx.Err() == nil {
		err = fmt.Errorf("cannot fetch ONNX Runtime: %w. Check the network and that Maven is installed, or set %s", err, runtimeRemedy)
	}
	return filepath.Join(folder, path.Base(inJar)), err
}

// runMaven leaves the fetching to Maven, so that the user's mirror, proxy and credentials hold.
func runMaven(ctx context.Context, opts Options, folder string) error {
	maven, err := exec.LookPath(opts.Maven)
	if err == nil {
		maven, err = filepath.Abs(maven) // it runs in another folder
	}
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, maven, "--strict-checksums", "-Dstyle.color=never",
		"org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy",
		"-Dartifact=com.microsoft.onnxruntime:onnxruntime:"+runtimeVersion, "-DoutputDirectory="+folder)
	log := &mavenLog{meter: opts.Progress.Start("fetching " + runtimeJar)}
	cmd.Dir, cmd.Stdout, cmd.Stderr = folder, log, log
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("Maven ended with %w: %s", err, log.complaint)
	}
	return nil
}

// mavenLog reads Maven's output for the progress of a large download, and for its first error.
type mavenLog struct {
	meter     progress.Func
	line      []byte
	complaint string
}

var mavenProgress = regexp.MustCompile(`^Progress \(1\): (\d+)(?:\.\d+)?/(\d{3}) MB`)

func (l *mavenLog) Write(p []byte) (int, error) {
	for _, b := range p {
		if b != '\r' && b != '\n' {
			l.line = append(l.line, b)
			continue
		}
		if match := mavenProgress.FindSubmatch(l.line); match != nil {
			done, _ := strconv.ParseInt(string(match[1]), 10, 64)
			total, _ := strconv.ParseInt(string(match[2]), 10, 64)
			l.meter.Tell(done, total)
		} else if l.complaint == "" && (bytes.Contains(l.line, []byte("ERROR")) || bytes.Contains(l.line, []byte("JAVA_HOME"))) {
			l.complaint = string(l.line)
		}
		l.line = l.line[:0]
	}
	return len(p), nil
}

// extract puts a file of a jar beside the jar.
func extract(jar, name string) error {
	archive, err := zip.OpenReader(jar)
	if err != nil {
		return err
	}
	defer archive.Close()
	file, err := archive.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	return whole.Write(filepath.Join(filepath.Dir(jar), path.Base(name)), func(w io.Writer) error {
		_, err := io.Copy(w, file)
		return err
	})
}
